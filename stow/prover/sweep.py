"""Breadth-first search over pushes or pulls: one end of a two-ended search."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator

from stow.jobs import Job
from stow.prover.regions import bypasses, window
from stow.prover.shifts import Push, Way
from stow.prover.table import SHARDS, empty, new_shards
from stow.rules.grid import Bitboard

Batch = tuple[tuple[Bitboard, Bitboard], ...]


class Sweep:
    def __init__(self, way: Way, roots: Iterable[tuple[Bitboard, Bitboard]]) -> None:
        self.way = way
        self.shards = new_shards()
        self.states = 0
        self.depth = 0
        self.width = 1
        self._bits = way.floor.bit_length()
        self._queue: deque[Batch] = deque()
        self.batches = self._grow(roots)

    def _plant(self, roots: Iterable[tuple[Bitboard, Bitboard]]) -> Iterator[Batch]:
        way = self.way
        for crates, players in roots:
            while players:
                region = way.grid.flood(players & -players, way.floor ^ crates)
                players &= ~region
                shard = self.shards[crates % SHARDS]
                shard[crates] = shard.get(crates, 0) | region
                yield self._enqueue([(crates, region)])

    def _enqueue(self, found: list[tuple[Bitboard, Bitboard]]) -> Batch:
        batch = tuple(found)
        found.clear()
        if batch:
            self._queue.append(batch)
            self.states += len(batch)
        return batch

    def _grow(self, roots: Iterable[tuple[Bitboard, Bitboard]]) -> Generator[Batch, None, None]:
        yield from self._plant(roots)
        way, shards, queue, bits = self.way, self.shards, self._queue, self._bits
        floor, stride, shifts = way.floor, way.stride, way.shifts
        bypassed, around, margin = bypasses(stride), window(stride), stride + 1
        effort = pace = max(1, 30000 // (bits + 100))
        found: list[tuple[Bitboard, Bitboard]] = []
        while queue:
            before = self.states
            for _ in range(len(queue)):
                for parent, parent_region in queue.popleft():
                    for shift in shifts(parent, parent_region):
                        if parent & shift.blockers:
                            continue
                        if not (effort := effort - 1):
                            yield self._enqueue(found)
                            effort = pace
                        crates = parent ^ shift.change
                        shard = shards[crates % SHARDS]
                        known = shard.get(crates, 0)
                        if known & shift.player:
                            continue
                        if not known and crates & shift.neighbours and way.freezes(crates):
                            continue
                        free = floor ^ crates
                        region = shift.player
                        if bypassed[free << margin >> shift.target & around]:
                            region = (parent_region | shift.change) & free
                        while region != (
                            region := (
                                region | region << 1 | region >> 1 | region << stride | region >> stride
                            )
                            & free
                        ):
                            pass
                        record = shift.number << bits | region
                        shard[crates] = known << bits + 16 | known & floor | record if known else record
                        found.append((crates, region))
            batch = self._enqueue(found)
            self.width = self.states - before
            self.depth += 1
            yield batch

    def meet(self, batch: Batch) -> tuple[Bitboard, Bitboard] | None:
        shards = self.shards
        for crates, region in batch:
            if crates in shards[crates % SHARDS] and shards[crates % SHARDS][crates] & region:
                return crates, region
        return None

    def trail(self, crates: Bitboard, player: Bitboard) -> list[Push]:
        pushes = []
        while True:
            record = self.shards[crates % SHARDS][crates]
            while (older := record >> self._bits + 16) & player:
                record = older
            if not (number := record >> self._bits & 0xFFFF):
                return pushes
            shift = self.way.made[number]
            pushes.append(shift.push)
            crates, player = crates ^ shift.change, shift.stand

    def release(self) -> Job[None]:
        self.batches.close()
        while self._queue:
            self._queue.pop()
            if len(self._queue) % 32 == 31:
                yield
        yield from empty(self.shards)
