"""What the searches of one level share, all of it worked out from one starting position."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from stow.jobs import Job
from stow.prover.heights import match, tilt
from stow.prover.sweep import Sweep
from stow.prover.ways import Way
from stow.rules.grid import Bitboard, squares
from stow.rules.level import Level, Position

PT = 8


class Survey:
    """Pulls are pruned by what `origin` can lead to, so a survey speaks only for the positions it covers.

    Its own work runs in generators that it owns. Any job may step them, and none is hurt by a cancel.
    """

    def __init__(self, level: Level, origin: Position) -> None:
        self.level, self.origin = level, origin
        self.pushing, self.pulling = Way(level, pulls=False), Way(level, pulls=True)
        self.behind = Sweep(self.pulling)  # the backward table
        self.hopeless = False  # the origin is plainly lost
        self.searches = 0
        self.users: set[object] = set()
        self._reachable_pairs: Sweep | None = None
        self._pair_sweeps: list[Sweep] = []
        self._preparation = self._prepare()
        self._pairing = self._learn_pairs()

    @property
    def nodes(self) -> float:
        """The memory held, the backward table aside."""
        shifts = len(self.pushing.made) + len(self.pulling.made)
        return 2 * shifts * (self.pushing.weight - 1) + sum([sweep.nodes for sweep in self._pair_sweeps])

    def prepare(self) -> Job[None]:
        for _ in self._preparation:  # noqa: UP028 - `yield from` would pass a cancel on
            yield

    def _prepare(self) -> Job[None]:
        self.hopeless = not (yield from tilt(self.pushing, self.pulling, self.origin.crates))
        if not self.hopeless:
            yield from self.behind.plant(self.level.goals, self.level.floor ^ self.level.goals)

    def covers(self, position: Position) -> Job[bool]:
        """Whether nothing that was pruned lies on a way home from here. If not, it may simply be lost."""
        if position == self.origin:
            return True
        player, crates = position
        if self.hopeless or crates & ~self.pushing.live or self.pushing.freezes(crates):
            return False
        if (yield from match(self.pulling, crates)) is None:
            return False
        if self._reachable_pairs:
            for count, pair in enumerate(_pairs(crates), start=1):
                if not self._reachable_pairs.knows((pair, 1 << player)):
                    return False
                if count % self.pushing.pace == 0:
                    yield
        return True

    def study(self, states: int) -> Job[None]:
        """Learn which pairs of crates are lost, once a search has grown large enough to repay it."""
        crates = self.level.goals.bit_count()
        if crates > 2 and states * crates > PT * self.pushing.live.bit_count() ** 2:
            for _ in self._pairing:  # noqa: UP028
                yield

    def _learn_pairs(self) -> Job[None]:
        solvable = yield from self._sweep_pairs(self.pulling, self.level.goals, self.level.floor)
        yield from self.pushing.restrict((yield from _partners(solvable)))
        reachable = yield from self._sweep_pairs(self.pushing, self.origin.crates, 1 << self.origin.player)
        self._reachable_pairs = reachable
        yield from self.pulling.restrict((yield from _partners(reachable)))

    def _sweep_pairs(self, way: Way, crates: Bitboard, players: Bitboard) -> Job[Sweep]:
        self._pair_sweeps.append(sweep := Sweep(way))
        for pair in _pairs(crates):
            yield from sweep.plant(pair, players & ~pair)
        while sweep.agenda.size:
            sweep.step()
            yield
        return sweep

    def release(self) -> Job[None]:
        """Free everything, unless it still has users."""
        if self.users:
            return
        self._preparation.close()
        self._pairing.close()
        for sweep in (self.behind, *self._pair_sweeps):
            yield from sweep.release()


def _pairs(crates: Bitboard) -> Iterator[Bitboard]:
    return (1 << first | 1 << second for first, second in combinations(squares(crates), 2))


def _partners(sweep: Sweep) -> Job[dict[int, Bitboard]]:
    """For each shift, where the other crate stands in the states that offer it."""
    partners: defaultdict[int, Bitboard] = defaultdict(int)
    for count, (pair, regions) in enumerate(sweep.settled()):
        for shift in sweep.way.shifts(pair, regions):
            partners[shift.number] |= pair
        if 4 * count % sweep.way.pace < 4:
            yield
    return partners
