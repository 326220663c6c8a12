"""Proofs about the positions of one level."""

from stow.jobs import Budget, Job
from stow.prover.deadlocks import find_stuck
from stow.prover.proof import Proof, Verdict
from stow.prover.shifts import pulling, pushing
from stow.prover.solution import spell_out
from stow.prover.sweep import Sweep
from stow.prover.waves import Waves
from stow.rules.level import Level, Position


class Prover:
    def __init__(self, level: Level) -> None:
        self.level = level

    def fewest_pushes(self, position: Position, budget: Budget) -> Job[Proof]:
        level, deadline = self.level, budget.clock() + budget.seconds
        if level.is_solved(position):
            return Proof(Verdict.SOLVED, "", 0)
        way = pushing(level)
        if find_stuck(level, position.crates, level.floor ^ way.live):
            return Proof(Verdict.IMPOSSIBLE, None, 0)
        ahead = Sweep(way, [(position.crates, 1 << position.player)])
        behind = Sweep(pulling(level, position.crates, way.live), [(level.goals, level.floor ^ level.goals)])
        weight = 1 + level.floor.bit_length() // 300
        while True:
            nodes = (ahead.states + behind.states) * weight
            if nodes > budget.nodes or budget.clock() > deadline:
                return Proof(Verdict.UNVERIFIED, None, nodes)
            side, other = (ahead, behind) if behind.depth and ahead.width <= behind.width else (behind, ahead)
            if not ahead.states:
                side, other = ahead, behind
            if (batch := next(side.batches, None)) is None:
                return Proof(Verdict.IMPOSSIBLE, None, nodes)
            if meeting := other.meet(batch):
                pushes = ahead.trail(*meeting)[::-1] + behind.trail(*meeting)
                return Proof(Verdict.SOLVED, (yield from spell_out(level, position, pushes)), nodes)
            yield

    def fewest_moves(self, position: Position, budget: Budget) -> Job[Proof]:
        level, deadline = self.level, budget.clock() + budget.seconds
        if level.is_solved(position):
            return Proof(Verdict.SOLVED, "", 0)
        way = pushing(level)
        if find_stuck(level, position.crates, level.floor ^ way.live):
            return Proof(Verdict.IMPOSSIBLE, None, 0)
        ahead = Waves(way, position.crates, 1 << position.player)
        behind = Waves(pulling(level, position.crates, way.live), level.goals, level.floor ^ level.goals)
        weight, nodes = 1 + level.floor.bit_length() // 300, 0
        while ahead.width and behind.width:
            for _ in (ahead if ahead.width <= behind.width else behind).advance():
                nodes = (ahead.states + behind.states) * weight
                if nodes > budget.nodes or budget.clock() > deadline:
                    return Proof(Verdict.UNVERIFIED, None, nodes)
                yield
            nodes = (ahead.states + behind.states) * weight
            yield
            if meeting := (yield from ahead.meet(behind)):
                pushes = (yield from ahead.trail(*meeting))[::-1] + (yield from behind.trail(*meeting))
                return Proof(Verdict.SOLVED, (yield from spell_out(level, position, pushes)), nodes)
        return Proof(Verdict.IMPOSSIBLE, None, nodes)

    def release(self) -> Job[None]:
        yield


def prove(level: Level, budget: Budget, *, moves: bool = False) -> Job[Proof]:
    """Prove one level from its start, and keep nothing."""
    prover = Prover(level)
    return (prover.fewest_moves if moves else prover.fewest_pushes)(level.start, budget)
