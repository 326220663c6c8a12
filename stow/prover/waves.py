"""Breadth-first search over single moves: one end of the search for the fewest moves."""

from collections.abc import Iterator

from stow.jobs import Job
from stow.prover.shifts import Push, Way
from stow.prover.table import SHARDS, empty, new_shards
from stow.rules.grid import Bitboard


class Waves:
    def __init__(self, way: Way, crates: Bitboard, players: Bitboard) -> None:
        self.way = way
        self.states = self.width = 1
        self.depth = 0
        self._root = crates, players
        self._bits = way.floor.bit_length() + way.stride
        self._unseen, self.fronts, self._next = new_shards(), new_shards(), new_shards()
        self._unseen[crates % SHARDS][crates] = way.floor ^ crates ^ players
        self.fronts[crates % SHARDS][crates] = players

    def advance(self) -> Iterator[None]:
        way, bits, table, ahead = self.way, self._bits, self._unseen, self._next
        floor, stride = way.floor, way.stride
        self.depth += 1
        effort = pace = max(1, 30000 // (bits + 100))
        for fronts, unseen, next_fronts in zip(self.fronts, table, ahead, strict=True):
            while fronts:
                parent, front = fronts.popitem()
                if (effort := effort - 1) <= 0:
                    yield
                    effort = pace
                beside = front << 1 | front >> 1 | front << stride | front >> stride
                if walked := beside & (record := unseen[parent]):
                    unseen[parent] = record ^ walked
                    next_fronts[parent] = next_fronts.get(parent, 0) | walked
                if not beside & parent:
                    continue
                for shift in way.shifts(parent, front):
                    if parent & shift.blockers:
                        continue
                    crates = parent ^ shift.change
                    index = crates % SHARDS
                    record = table[index].get(crates, 0)
                    if not record:
                        if crates & shift.neighbours and way.freezes(crates):
                            continue
                        record = floor ^ crates
                        self.states += 1
                    if record & shift.player:
                        log = record >> bits << 40 | self.depth << 16 | shift.number
                        table[index][crates] = log << bits | record & floor ^ shift.player
                        ahead[index][crates] = ahead[index].get(crates, 0) | shift.player
                        effort -= 1
        self.fronts, self._next = ahead, self.fronts
        self.width = sum(map(len, ahead))

    def meet(self, other: "Waves") -> Job[tuple[Bitboard, Bitboard] | None]:
        for ours, theirs in zip(self.fronts, other.fronts, strict=True):
            if ours and theirs:
                for crates in ours:
                    if crates in theirs and (both := ours[crates] & theirs[crates]):
                        return crates, both & -both
                if len(ours) > 50:
                    yield
        return None

    def trail(self, crates: Bitboard, player: Bitboard) -> Job[list[Push]]:
        pushes, depth, way = [], self.depth, self.way
        while depth:
            log = self._unseen[crates % SHARDS][crates] >> self._bits
            while log:
                shift = way.made[log & 0xFFFF]
                if log >> 16 & 0xFFFFFF == depth and shift.player & player:
                    pushes.append(shift.push)
                    crates, player = crates ^ shift.change, shift.stand
                    break
                log >>= 40
            else:
                player = way.grid.spread(player) & way.floor & ~crates
            depth -= 1
            if depth % 32 == 0:
                yield
        return pushes

    def release(self) -> Job[None]:
        for shards in (self.fronts, self._next, self._unseen):
            yield from empty(shards)
