"""From a list of pushes to LURD that the rules have checked."""

from collections.abc import Sequence

from stow.jobs import Job
from stow.prover.shifts import Push
from stow.rules.level import Level, Position
from stow.rules.moves import replay

STEPS_AT_ONCE = 100


def spell_out(level: Level, start: Position, pushes: Sequence[Push]) -> Job[str]:
    """Join the pushes by shortest walks, and replay the result."""
    lurd = yield from _join(level, start, pushes)
    position, played = start, ""
    for done in range(0, len(lurd), STEPS_AT_ONCE):
        position, letters = replay(level, lurd[done : done + STEPS_AT_ONCE], position)
        played += letters
        yield
    if played != lurd or not level.is_solved(position):
        raise AssertionError("the prover found a solution that does not win")
    return lurd


def _join(level: Level, start: Position, pushes: Sequence[Push]) -> Job[str]:
    stride = level.grid.stride
    letters = {-1: "l", -stride: "u", 1: "r", stride: "d"}
    player, crates = start
    lurd, effort = [], 0
    for crate, offset in pushes:
        # Rings spread from the square behind the crate, and the player walks down through them.
        rings, ring, unseen = [], 1 << crate - offset, level.floor ^ crates
        while ring and not ring >> player & 1:
            rings.append(ring)
            unseen ^= ring
            ring = (ring << 1 | ring >> 1 | ring << stride | ring >> stride) & unseen
            if (effort := effort + 1) % STEPS_AT_ONCE == 0:
                yield
        for ring in reversed(rings):
            for step in letters:
                if player + step >= 0 and ring >> player + step & 1:
                    break
            player += step
            lurd.append(letters[step])
            if (effort := effort + 1) % STEPS_AT_ONCE == 0:
                yield
        lurd.append(letters[offset].upper())
        player, crates = crate, crates ^ (1 << crate | 1 << crate + offset)
    return "".join(lurd)
