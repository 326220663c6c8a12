"""Checks that the crates which are still loose can supply what the packing plan has left to fill."""

from stow.jobs import finish
from stow.rules.grid import Bitboard
from stow.search.common.augmenting import augment, claim_greedily
from stow.search.solver.plan import MOST_REMEMBERED, PackingPlan, PackingStage


class Supply:
    """Matches each loose crate with a square that the plan has yet to fill, and of which it is a source.

    A crate that is left without one is *stranded*. That catches a crate which the plan has cut off, and also
    the use of a crate for one square when a later square could be filled by no other.
    """

    def __init__(self, plan: PackingPlan) -> None:
        self._plan = plan
        self._answers: dict[tuple[int, ...], tuple[int, Bitboard]] = {}

    def check(self, crates: Bitboard, stage: PackingStage) -> tuple[int, Bitboard]:
        """Count the stranded crates, and give the squares on which one more crate would not be stranded.

        `stage` must be the plan's stage for these crates. Within a zone, only the count of crates matters.
        """
        key = crates & self._plan.squares, *[(crates & zone).bit_count() for zone in self._plan.zones]
        if (answer := self._answers.get(key)) is None:
            if len(self._answers) > MOST_REMEMBERED:
                self._answers.clear()
            answer = self._answers[key] = _match(crates, stage)
        return answer


def _match(crates: Bitboard, stage: PackingStage) -> tuple[int, Bitboard]:
    sizes = dict(stage.later_sources)
    for end, sources in stage.sources.items():
        if not crates >> end & 1:
            sizes[sources] = sizes.get(sources, 0) + 1
    loose = crates & ~(stage.needs | stage.fills)
    stranded, claims, vacancies = claim_greedily(
        loose, {s: sizes[s] for s in sorted(sizes, key=int.bit_count)}
    )
    while stranded and finish(augment(stranded, claims, vacancies)) is None:
        stranded = loose ^ sum(claims.values())
    # A new crate can take a vacancy, or the place of a crate that can.
    wanted, before = 0, -1
    while wanted != before:
        before = wanted
        for sources, claimed in claims.items():
            if claimed & wanted or vacancies.get(sources):
                wanted |= sources
    return stranded.bit_count(), wanted
