"""Dijkstra's search over pushes or pulls: one end of the search for the fewest pushes."""

from collections.abc import Iterator
from typing import NamedTuple

from stow.jobs import Job
from stow.prover.corrals import urgent_pushes
from stow.prover.regions import bypasses
from stow.prover.tables import SHARDS, Agenda, empty, new_shards
from stow.prover.ways import NUMBER_BITS, NUMBER_MASK, Push, Shift, State, Way
from stow.rules.grid import Bitboard

COST_BITS = 32
WAITING_PER_NODE = 8  # this many entries of the agenda take the memory of one state


class Meeting(NamedTuple):
    """A push from a state that the start leads to, into one that leads to the goal."""

    cost: int
    before: State
    push: Push
    after: State


class Sweep:
    """Settles states in order of their cost from the roots.

    The table holds one int for each set of crates. From its lowest bits up: all the squares on which the
    player has been with them; the number of the shift that settled the latest region; that region's
    cost; and the whole int as it was before.
    """

    def __init__(self, way: Way) -> None:
        self.way = way
        self.table = new_shards()
        self.agenda = Agenda()  # of (crates, region, number of a shift from there)
        self.states = 0
        self.opens_corrals_first = False
        self.rivals: list[Sweep] = []  # the sweeps that come the other way
        self.meeting: Meeting | None = None  # the cheapest so far; the pushing sweep holds it
        self._board_bits = way.floor.bit_length()
        self._record_bits = self._board_bits + NUMBER_BITS + COST_BITS
        self._effort = 0
        self._layers = 0, 0  # how many states there were when the last two layers of cost began

    @property
    def breadth(self) -> int:
        """The states in this layer of cost and the last: a guess at what going deeper will take."""
        return self.states - self._layers[0]

    @property
    def nodes(self) -> float:
        return (self.states + self.agenda.size / WAITING_PER_NODE) * self.way.weight

    def plant(self, crates: Bitboard, players: Bitboard) -> Job[None]:
        """Settle these crates at no cost, with every region that holds one of `players`."""
        way, shard = self.way, self.table[crates % SHARDS]
        while players := players & ~shard.get(crates, 0):
            region = way.grid.flood(players & -players, way.floor ^ crates)
            shard[crates] = shard.get(crates, 0) | region
            self._expand(crates, region, 0)
            self.agenda.tidy()
            yield

    def step(self) -> None:
        """Settle some of the cheapest waiting states."""
        way, table, bucket, cost = self.way, self.table, self.agenda.cheapest(), self.agenda.cost
        floor, stride, made = way.floor, way.stride, way.made
        can_bypass = bypasses(stride)
        around = can_bypass.around
        self._effort = way.pace
        while bucket and self._effort > 0:
            self._effort -= 1
            shift, region, crates = made[bucket.pop()], bucket.pop(), bucket.pop()
            crates ^= shift.change
            shard = table[crates % SHARDS]
            known = shard.get(crates, 0)
            if known & shift.player or (crates & shift.neighbours and way.freezes(crates)):
                continue

            # Flood from the whole of the last region, unless the crate may have cut it.
            free = floor ^ crates
            if can_bypass[free << stride + 1 >> shift.target & around]:
                grown = (region | shift.change) & free
            else:
                grown = shift.player
            region = 0
            while grown != region:
                region = grown
                grown = (grown | grown << 1 | grown >> 1) & free
                grown = (grown | grown << stride | grown >> stride) & free

            shard[crates] = self._record(known, region, cost, shift.number)
            self._expand(crates, region, cost)
        self.agenda.tidy()
        if self.agenda.cost // 2 > cost // 2:
            self._layers = self._layers[1], self.states

    def _record(self, older: int, region: Bitboard, cost: int, number: int) -> int:
        record = (cost << NUMBER_BITS | number) << self._board_bits | region
        return older << self._record_bits | older & self.way.floor | record if older else record

    def _expand(self, crates: Bitboard, region: Bitboard, cost: int) -> None:
        table, buckets = self.table, self.agenda.buckets
        shifts = self.way.shifts(crates, region)
        self.states += 1
        self._effort -= len(shifts)
        if self.opens_corrals_first:
            shifts = urgent_pushes(self.way, crates, region, shifts)
        for shift in shifts:
            after = crates ^ shift.change
            index = after % SHARDS
            if table[index].get(after, 0) & shift.player:
                continue
            buckets[cost + shift.cost].extend((crates, region, shift.number))
            for rival in self.rivals:
                if after in rival.table[index]:
                    self._meet(rival, crates, shift, cost + shift.cost)

    def _meet(self, rival: "Sweep", crates: Bitboard, shift: Shift, cost: int) -> None:
        ours, theirs = (crates, shift.stand), (crates ^ shift.change, shift.player)
        if rival.knows(theirs):
            cost += rival._arrival(theirs) >> NUMBER_BITS
            holder, before, after = (rival, theirs, ours) if self.way.pulls else (self, ours, theirs)
            if holder.meeting is None or cost < holder.meeting.cost:
                holder.meeting = Meeting(cost, before, self.way.push_of(shift), after)
                self._effort = 0  # this may be the end of the search

    def knows(self, state: State) -> bool:
        crates, player = state
        return self.table[crates % SHARDS].get(crates, 0) & player != 0

    def _arrival(self, state: State) -> int:
        """The cost of a settled state and the number of the shift that led to it. Zero for a root."""
        crates, player = state
        record = self.table[crates % SHARDS][crates]
        while (older := record >> self._record_bits) & player:
            record = older
        return record >> self._board_bits & (1 << COST_BITS + NUMBER_BITS) - 1

    def trail(self, state: State) -> Job[list[Push]]:
        """The pushes between a settled state and its root, nearest first."""
        pushes = []
        while number := self._arrival(state) & NUMBER_MASK:
            shift = self.way.made[number]
            pushes.append(self.way.push_of(shift))
            state = state[0] ^ shift.change, shift.stand
            if len(pushes) % self.way.pace == 0:
                yield
        return pushes

    def settled(self) -> Iterator[State]:
        for shard in self.table:
            for crates, record in shard.items():
                yield crates, record & self.way.floor

    def release(self) -> Job[None]:
        self.rivals.clear()
        yield from self.agenda.release()
        yield from empty(self.table)
