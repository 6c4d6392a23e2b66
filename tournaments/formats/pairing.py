"""Decides who sits where in the next round. Seat 0 bids first in the round's first hand, seat 1 in its second, etc."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, islice, product
from typing import Final

from tournaments.formats.apart import Apart, Spread, choose_spare, separate_marked

Meetings = Mapping[int, Mapping[int, int]]
"""How often each player has sat with each other player. Every player has an entry."""
Lineup = tuple[int | None, ...]
"""A table's players in seat order. None is a bot."""

_LOOK_AHEAD: Final = 40  # players
_SWAP_REACH: Final = 8  # tables to either side
_SEARCH_WIDTH: Final = 7  # tables
_SEARCH_STEPS: Final = 20_000
_NOBODY: Final = Apart()
_FIRST_BOT: Final = -(2**63)  # stands for a bot among the players' numbers


@dataclass(frozen=True)
class Pairing:
    tables: tuple[Lineup, ...]
    byes: tuple[int, ...] = ()


class History:
    """Counts what happened in earlier rounds: meetings, byes or tables with bots, and first bids."""

    def __init__(self, pairings: Iterable[Pairing], hands: int) -> None:
        self.met: dict[int, Counter[int]] = defaultdict(Counter)
        self.times_spare: Counter[int] = Counter()
        self.first_bids: Counter[int] = Counter()
        for pairing in pairings:
            self.times_spare.update(pairing.byes)
            for lineup in pairing.tables:
                self._note(lineup, hands)

    def _note(self, lineup: Lineup, hands: int) -> None:
        for seat, player in enumerate(lineup):
            if player is not None:
                self.met[player].update(other for other in lineup if other is not None and other != player)
                self.times_spare[player] += None in lineup
                self.first_bids[player] += len(range(seat, hands, len(lineup)))


def pair(
    players: Sequence[int],
    history: History,
    *,
    size: int,
    bots: bool = False,
    keep: Iterable[Lineup] = (),
    apart: Apart = _NOBODY,
) -> Pairing:
    """Seats `players` (best first) by rank, away from earlier table-mates. Keeping people `apart` outranks all else.

    Byes go to the lowest-ranked players who have had the fewest byes. With `bots`, those players sit with bots instead.
    At each table, the players who have bid first least often get the earliest seats. A table in `keep` stays as it is,
    if all its players still need a seat.
    """
    from_the_bottom = players[::-1]
    spare = choose_spare(sorted(from_the_bottom, key=history.times_spare.__getitem__), size, apart, together=bots)
    place: dict[int | None, int] = {player: index for index, player in enumerate(players) if player not in spare}
    kept = [lineup for lineup in keep if all(player in place for player in lineup)]
    settled = {*spare, *chain.from_iterable(kept)}
    groups = group([player for player in players if player not in settled], size, history.met, apart)

    def in_seat_order(table: list[int]) -> Lineup:
        return *sorted(table, key=history.first_bids.__getitem__), *[None] * (size - len(table))

    lineups = sorted([*kept, *map(in_seat_order, groups)], key=lambda lineup: min(map(place.__getitem__, lineup)))
    if kept and apart and apart.crowded(lineups):
        return pair(players, history, size=size, bots=bots, apart=apart)
    if not (spare and bots):
        return Pairing(tuple(lineups), tuple(spare))
    if apart and (clashes := apart.clashes(*lineups, spare)):  # the bots may do more good at several tables
        stand_ins = range(_FIRST_BOT, _FIRST_BOT + size - len(spare))
        everybody = [*(player for player in players if player not in spare), *spare, *stand_ins]
        mixed = group(everybody, size, history.met, apart)
        if apart.clashes(*mixed) < clashes:
            return Pairing(tuple(in_seat_order([each for each in table if each not in stand_ins]) for table in mixed))
    return Pairing((*lineups, in_seat_order(spare)))


def pair_with_bots(players: Sequence[int], round_number: int, *, size: int, hands: int) -> Pairing:
    """Gives each player a table with bots, all in the same seat. The seat changes so that the first bid rotates."""
    seat = -(round_number - 1) * hands % size
    return Pairing(tuple(tuple(player if n == seat else None for n in range(size)) for player in players))


def group(players: Sequence[int], size: int, met: Meetings, apart: Apart) -> list[list[int]]:
    """Splits the players into tables of similar rank, avoiding repeats (two players who have met before).

    `players` are ordered best first, and fill the tables exactly. The best split is NP-hard, so we approximate it in
    three bounded steps: fill the tables from the top, swap players between nearby tables, and search around each table
    that still has a repeat. People are kept `apart` before the swaps, and no later step brings them together.
    """
    place = {player: index for index, player in enumerate(players)}
    tables = _fill_from_the_top(players, size, met, Spread(apart, players, size))
    separate_marked(tables, apart)
    while sum(_swap_away_a_repeat(tables, index, met, apart) for index in range(len(tables))):
        pass
    searched_to = 0
    for index in range(len(tables)):
        if index >= searched_to and _repeats(tables[index], met):
            start = max(0, min(index - _SEARCH_WIDTH // 2, len(tables) - _SEARCH_WIDTH))
            searched_to = start + _SEARCH_WIDTH
            block = sorted((player for table in tables[start:searched_to] for player in table), key=place.__getitem__)
            if apart.clashes(*tables[start:searched_to]):  # the search allows none
                continue
            if found := _Search(size, met, apart).without_repeats(block):
                tables[start:searched_to] = found
    return sorted((sorted(table, key=place.__getitem__) for table in tables), key=lambda table: place[table[0]])


def _repeats(table: Sequence[int], met: Meetings) -> int:
    return sum(met[one].get(other, 0) for one, other in combinations(table, 2))


def _times_met(player: int, others: Sequence[int], met: Meetings) -> int:
    known = met[player]
    return sum(known.get(other, 0) for other in others)


def _fill_from_the_top(players: Sequence[int], size: int, met: Meetings, spread: Spread) -> list[list[int]]:
    waiting, tables = list(reversed(players)), []
    while waiting:
        table = [waiting.pop()]
        while len(table) < size:
            table.append(waiting.pop(_least_met(waiting, spread.candidates(waiting, table), table, met)))
        spread.close(table)
        tables.append(table)
    return tables


def _least_met(waiting: list[int], indexes: Iterable[int], table: Sequence[int], met: Meetings) -> int:
    """Returns the first of these indexes whose player has met nobody at the table, or else who has met fewest."""
    counts = {}
    for index in islice(indexes, _LOOK_AHEAD):
        counts[index] = _times_met(waiting[index], table, met)
        if counts[index] == 0:
            return index
    return min(counts, key=counts.__getitem__)


def _swap_away_a_repeat(tables: list[list[int]], index: int, met: Meetings, apart: Apart) -> bool:
    """Makes the nearest swap that reduces the repeats, and adds no clash. Returns whether there was one."""
    here = tables[index]
    if not _repeats(here, met):
        return False
    nearby = (index + side * distance for distance in range(1, _SWAP_REACH + 1) for side in (1, -1))
    for there in (tables[other] for other in nearby if 0 <= other < len(tables)):
        before, clashes = _repeats(here, met) + _repeats(there, met), apart.clashes(here, there)
        for ours, theirs in product(reversed(range(len(here))), reversed(range(len(there)))):
            here[ours], there[theirs] = there[theirs], here[ours]
            if _repeats(here, met) + _repeats(there, met) < before and apart.clashes(here, there) <= clashes:
                return True
            here[ours], there[theirs] = there[theirs], here[ours]
    return False


class _Search:
    """A backtracking search in rank order, which gives up after a fixed number of steps."""

    def __init__(self, size: int, met: Meetings, apart: Apart) -> None:
        self.size, self.met, self.apart, self.steps_left = size, met, apart, _SEARCH_STEPS

    def without_repeats(self, players: list[int]) -> list[list[int]] | None:
        if not players:
            return []
        for table in self._completions([players[0]], players[1:]):
            rest = self.without_repeats([player for player in players if player not in table])
            if rest is not None:
                return [table, *rest]
        return None

    def _completions(self, table: list[int], candidates: list[int]) -> Iterator[list[int]]:
        if len(table) == self.size:
            yield table
            return
        not_met = [player for player in candidates if not self.met[table[-1]].get(player)]
        if groups := self.apart.groups_of(table[-1]):
            not_met = [player for player in not_met if groups.isdisjoint(self.apart.groups_of(player))]
        for index, player in enumerate(not_met):
            self.steps_left -= 1
            if self.steps_left < 0:
                return
            yield from self._completions([*table, player], not_met[index + 1 :])
