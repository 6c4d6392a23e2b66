"""Decides who sits where in the next round. Seat 0 bids first in the round's first hand, seat 1 in its second, etc."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, islice, product
from typing import Final

Meetings = Mapping[int, Mapping[int, int]]
"""How often each player has sat with each other player. Every player has an entry."""
Lineup = tuple[int | None, ...]
"""A table's players in seat order. None is a bot."""

_LOOK_AHEAD: Final = 40  # players
_SWAP_REACH: Final = 8  # tables to either side
_SEARCH_WIDTH: Final = 7  # tables
_SEARCH_STEPS: Final = 20_000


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
    players: Sequence[int], history: History, *, size: int, bots: bool = False, keep: Iterable[Lineup] = ()
) -> Pairing:
    """Seats `players` (best first) by rank, away from earlier table-mates.

    Byes go to the lowest-ranked players who have had the fewest byes. With `bots`, those players sit with bots instead.
    At each table, the players who have bid first least often get the earliest seats. A table in `keep` stays as it is,
    if all its players still need a seat.
    """
    from_the_bottom = players[::-1]
    spare = sorted(from_the_bottom, key=history.times_spare.__getitem__)[: len(players) % size]
    place: dict[int | None, int] = {player: index for index, player in enumerate(players) if player not in spare}
    kept = [lineup for lineup in keep if all(player in place for player in lineup)]
    settled = {*spare, *chain.from_iterable(kept)}
    groups = group([player for player in players if player not in settled], size, history.met)

    def in_seat_order(table: list[int]) -> Lineup:
        return *sorted(table, key=history.first_bids.__getitem__), *[None] * (size - len(table))

    lineups = sorted([*kept, *map(in_seat_order, groups)], key=lambda lineup: min(map(place.__getitem__, lineup)))
    return Pairing((*lineups, in_seat_order(spare))) if spare and bots else Pairing(tuple(lineups), tuple(spare))


def pair_with_bots(players: Sequence[int], round_number: int, *, size: int, hands: int) -> Pairing:
    """Gives each player a table with bots, all in the same seat. The seat changes so that the first bid rotates."""
    seat = -(round_number - 1) * hands % size
    return Pairing(tuple(tuple(player if n == seat else None for n in range(size)) for player in players))


def group(players: Sequence[int], size: int, met: Meetings) -> list[list[int]]:
    """Splits the players into tables of similar rank, avoiding repeats (two players who have met before).

    `players` are ordered best first, and fill the tables exactly. The best split is NP-hard, so we approximate it in
    three bounded steps: fill the tables from the top, swap players between nearby tables, and search around each table
    that still has a repeat.
    """
    place = {player: index for index, player in enumerate(players)}
    tables = _fill_from_the_top(players, size, met)
    while sum(_swap_away_a_repeat(tables, index, met) for index in range(len(tables))):
        pass
    searched_to = 0
    for index in range(len(tables)):
        if index >= searched_to and _repeats(tables[index], met):
            start = max(0, min(index - _SEARCH_WIDTH // 2, len(tables) - _SEARCH_WIDTH))
            searched_to = start + _SEARCH_WIDTH
            block = sorted((player for table in tables[start:searched_to] for player in table), key=place.__getitem__)
            if found := _Search(size, met).without_repeats(block):
                tables[start:searched_to] = found
    return sorted((sorted(table, key=place.__getitem__) for table in tables), key=lambda table: place[table[0]])


def _repeats(table: Sequence[int], met: Meetings) -> int:
    return sum(met[one].get(other, 0) for one, other in combinations(table, 2))


def _times_met(player: int, others: Sequence[int], met: Meetings) -> int:
    known = met[player]
    return sum(known.get(other, 0) for other in others)


def _fill_from_the_top(players: Sequence[int], size: int, met: Meetings) -> list[list[int]]:
    waiting, tables = list(reversed(players)), []
    while waiting:
        table = [waiting.pop()]
        while len(table) < size:
            table.append(waiting.pop(-1 - _index_of_least_met(reversed(waiting), table, met)))
        tables.append(table)
    return tables


def _index_of_least_met(candidates: Iterator[int], table: Sequence[int], met: Meetings) -> int:
    """Returns the index of the first candidate who has met nobody at the table, or else of the one who met fewest."""
    counts = []
    for candidate in islice(candidates, _LOOK_AHEAD):
        counts.append(_times_met(candidate, table, met))
        if counts[-1] == 0:
            break
    return counts.index(min(counts))


def _swap_away_a_repeat(tables: list[list[int]], index: int, met: Meetings) -> bool:
    """Makes the nearest swap that reduces the repeats. Returns whether there was one."""
    here = tables[index]
    if not _repeats(here, met):
        return False
    nearby = (index + side * distance for distance in range(1, _SWAP_REACH + 1) for side in (1, -1))
    for there in (tables[other] for other in nearby if 0 <= other < len(tables)):
        before = _repeats(here, met) + _repeats(there, met)
        for ours, theirs in product(reversed(range(len(here))), reversed(range(len(there)))):
            here[ours], there[theirs] = there[theirs], here[ours]
            if _repeats(here, met) + _repeats(there, met) < before:
                return True
            here[ours], there[theirs] = there[theirs], here[ours]
    return False


class _Search:
    """A backtracking search in rank order, which gives up after a fixed number of steps."""

    def __init__(self, size: int, met: Meetings) -> None:
        self.size, self.met, self.steps_left = size, met, _SEARCH_STEPS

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
        for index, player in enumerate(not_met):
            self.steps_left -= 1
            if self.steps_left < 0:
                return
            yield from self._completions([*table, player], not_met[index + 1 :])
