"""A large map from crate sets to numbers, which never stalls a frame."""

from stow.jobs import Job
from stow.rules.grid import Bitboard

SHARDS = 211  # a prime, so that every crate has a say in `crates % SHARDS`

Shards = list[dict[Bitboard, int]]


def new_shards(count: int = SHARDS) -> Shards:
    """One large dict would pause to grow. Dicts of plain ints are hidden from the garbage collector."""
    return [{} for _ in range(count)]


def empty(shards: Shards) -> Job[None]:
    freed = 0
    for shard in filter(None, shards):
        freed += len(shard)
        shard.clear()
        if freed > 2000:
            freed = 0
            yield
