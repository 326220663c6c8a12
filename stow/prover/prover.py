"""Proofs about the positions of one level."""

from collections.abc import Iterator

from stow.jobs import Budget, Job
from stow.prover.deadlocks import dead_squares, find_stuck
from stow.prover.proof import Proof, Verdict
from stow.rules.grid import Direction
from stow.rules.level import Level, Position
from stow.rules.moves import Blocked, step


class Prover:
    def __init__(self, level: Level) -> None:
        self.level = level

    def fewest_pushes(self, position: Position, budget: Budget) -> Job[Proof]:
        return self._search(position, budget, walking_is_free=True)

    def fewest_moves(self, position: Position, budget: Budget) -> Job[Proof]:
        return self._search(position, budget, walking_is_free=False)

    def release(self) -> Job[None]:
        yield

    def _search(self, start: Position, budget: Budget, walking_is_free: bool) -> Job[Proof]:
        deadline = budget.clock() + budget.seconds
        dead = dead_squares(self.level)
        seen: set[Position] = set()
        layer = [(start, "")]
        while layer:
            later: list[tuple[Position, str]] = []
            for position, lurd in layer:
                if position in seen:
                    continue
                if self.level.is_solved(position):
                    return Proof(Verdict.SOLVED, lurd, len(seen))
                seen.add(position)
                if len(seen) % 32 == 0:
                    yield
                    if len(seen) > budget.nodes or budget.clock() > deadline:
                        return Proof(Verdict.UNVERIFIED, None, len(seen))
                for after, letter in self._steps(position):
                    if after.crates == position.crates:
                        (layer if walking_is_free else later).append((after, lurd + letter))
                    elif not find_stuck(self.level, after.crates, dead):
                        later.append((after, lurd + letter.upper()))
            layer = later
        return Proof(Verdict.IMPOSSIBLE, None, len(seen))

    def _steps(self, position: Position) -> Iterator[tuple[Position, str]]:
        for direction in Direction:
            if not isinstance(after := step(self.level, position, direction), Blocked):
                yield after, direction.value


def prove(level: Level, budget: Budget, *, moves: bool = False) -> Job[Proof]:
    """Prove one level from its start, and keep nothing."""
    prover = Prover(level)
    return (prover.fewest_moves if moves else prover.fewest_pushes)(level.start, budget)
