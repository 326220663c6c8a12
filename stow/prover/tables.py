"""Containers that hold millions of states and never stall a frame to grow, be collected or be freed."""

from collections import defaultdict
from typing import TypeAlias

from stow.jobs import Job
from stow.rules.grid import Bitboard

# One large dict would pause to grow, so a crate set lives in `shards[crates % SHARDS]`.
# Values are plain ints, because the garbage collector never looks inside such a dict.
Shards: TypeAlias = list[dict[Bitboard, int]]
SHARDS = 67  # a prime, so that every crate has a say

ENTRY = 3  # the ints in one entry of an agenda
CHUNK = 64 * ENTRY


def new_shards() -> Shards:
    return [{} for _ in range(SHARDS)]


def empty(shards: Shards) -> Job[None]:
    freed = 0
    for shard in filter(None, shards):
        freed += len(shard)
        shard.clear()
        if freed > 2000:
            freed = 0
            yield


class Agenda:
    """Entries that wait their turn: cheapest first, and newest first among equals.

    Callers append to `buckets` and pop from `cheapest()` directly. Long lists would slow the garbage
    collector, so `tidy` packs them into tuples, which it learns to skip.
    """

    def __init__(self) -> None:
        self.buckets: defaultdict[int, list[int]] = defaultdict(list)
        self.cost = 0  # no entry is cheaper
        self.size = 0
        self._packed: defaultdict[int, list[tuple[int, ...]]] = defaultdict(list)

    def cheapest(self) -> list[int]:
        return self.buckets[self.cost]

    def tidy(self) -> None:
        """Bring `cost` and `size` up to date. Afterwards `cheapest()` is empty only if everything is."""
        buckets, packed = self.buckets, self._packed
        if not buckets[self.cost]:
            if packed.get(self.cost):
                buckets[self.cost] += packed[self.cost].pop()
            else:
                del buckets[self.cost]
                self.cost = min(buckets, default=self.cost)
        ints = 0
        for cost, bucket in buckets.items():
            while len(bucket) > 2 * CHUNK:
                packed[cost].append(tuple(bucket[:CHUNK]))
                del bucket[:CHUNK]
            ints += len(bucket)
        if packed:
            ints += CHUNK * sum(map(len, packed.values()))
        self.size = ints // ENTRY

    def release(self) -> Job[None]:
        for chunks in self._packed.values():
            while chunks:
                del chunks[-64:]
                yield
