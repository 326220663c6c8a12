"""Undo, redo and restart: a list of moments and a cursor."""

from dataclasses import dataclass

from stow.rules.level import Level, Position
from stow.rules.moves import count_pushes, replay


@dataclass(frozen=True, slots=True)
class Moment:
    """The game just after one action: a step, or a whole route."""

    position: Position
    action: str = ""  # in LURD
    moves: int = 0
    pushes: int = 0
    assisted: bool = False


class History:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.moments = [Moment(level.start)]
        self.cursor = 0

    @property
    def now(self) -> Moment:
        return self.moments[self.cursor]

    @property
    def solved(self) -> bool:
        return self.level.is_solved(self.now.position)

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self.moments) - 1

    @property
    def lurd(self) -> str:
        """The moves from the start up to the cursor."""
        return "".join(moment.action for moment in self.moments[: self.cursor + 1])

    def act(self, lurd: str, assisted: bool = False) -> None:
        """Play one action in place of the redo line. Raises IllegalStep, and then changes nothing."""
        now = self.now
        position, action = replay(self.level, lurd, now.position)
        moves, pushes = now.moves + len(action), now.pushes + count_pushes(action)
        self.cursor += 1
        self.moments[self.cursor :] = [Moment(position, action, moves, pushes, assisted or now.assisted)]

    def seek(self, cursor: int) -> None:
        """Undo, redo and restart (0) only move the cursor, so they lose nothing."""
        self.cursor = max(0, min(cursor, len(self.moments) - 1))
