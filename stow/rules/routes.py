"""Path finding for taps and drags. These are jobs, as a route across a large board takes a while."""

from stow.jobs import Job
from stow.rules.grid import Bitboard, Direction, Grid, Square
from stow.rules.level import Level, Position
from stow.rules.moves import Blocked, step

_RIPPLES_PER_YIELD = 48
_STATES_PER_YIELD = 4


def walk(level: Level, position: Position, target: Square) -> Job[str | None]:
    """The shortest way to a square that pushes nothing, in LURD, or None if there is none."""
    unseen = level.floor & ~position.crates
    if target < 0 or not unseen >> target & 1:
        return None
    ripples = [1 << target]
    while not ripples[-1] >> position.player & 1:
        unseen &= ~ripples[-1]
        ripples.append(level.grid.spread(ripples[-1]) & unseen)
        if not ripples[-1]:
            return None
        if len(ripples) % _RIPPLES_PER_YIELD == 0:
            yield
    return (yield from _follow(level.grid, position.player, ripples[-2::-1]))


def _follow(grid: Grid, square: Square, ripples: list[Bitboard]) -> Job[str]:
    """Step into each ripple in turn, going straight on wherever that is possible."""
    headings, lurd = list(Direction), ""
    for ripple in ripples:
        heading = next(way for way in headings if ripple >> square + grid.offset(way) & 1)
        headings = [heading, *Direction]
        square += grid.offset(heading)
        lurd += heading.value
        if len(lurd) % _RIPPLES_PER_YIELD == 0:
            yield
    return lurd


def crate_routes(
    level: Level, position: Position, crate: Square, until: Square | None = None
) -> Job[dict[Square, str]]:
    """Every square that one crate can be pushed to, with a route of fewest pushes and then fewest moves.

    The search stops early once it has the route to `until`.
    """
    routes: dict[Square, str] = {}
    layer = {(crate, position.player): ""}
    seen = set(layer)
    others = position.crates & ~(1 << crate)
    while layer and until not in routes:
        later: dict[tuple[Square, Square], str] = {}
        for count, ((here, player), lurd) in enumerate(sorted(layer.items(), key=lambda item: len(item[1]))):
            routes.setdefault(here, lurd)
            crates = others | 1 << here
            for direction in Direction:
                offset = level.grid.offset(direction)
                state, behind = (here + offset, here), here - offset
                if state in seen or isinstance(step(level, Position(behind, crates), direction), Blocked):
                    continue
                approach = yield from walk(level, Position(player, crates), behind)
                if approach is not None:
                    route = lurd + approach + direction.value.upper()
                    later[state] = min(later.get(state, route), route, key=len)
            if count % _STATES_PER_YIELD == 0:
                yield
        seen.update(later)
        layer = later
    routes.pop(crate, None)
    return routes
