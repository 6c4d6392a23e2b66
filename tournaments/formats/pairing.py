"""Who sits where in the next round. Seat 0 bids first in a round's first hand, seat 1 in its second, and so on."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, product
from typing import Final

Meetings = Mapping[int, Mapping[int, int]]

_LOOK_AHEAD: Final = 40  # players
_SWAP_REACH: Final = 8  # tables to either side
_SEARCH_WIDTH: Final = 7  # tables
_SEARCH_STEPS: Final = 20_000

Lineup = tuple[int | None, ...]


# WAS: Splitting a field into tables of near neighbours who have not met.
# WAS: The best split is NP-hard to find, so three bounded steps approach it: fill the tables from the top, swap players
# WAS: between nearby tables, and search the surroundings of any table that still holds a repeat.


"""How often each player has sat with each other one. Every player has an entry."""


def group(players: Sequence[int], size: int, met: Meetings) -> list[list[int]]:
    """`players` come best first and fill their tables exactly. The top table comes first."""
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
            if found := _Search(size, met).strangers_only(block):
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
            table.append(waiting.pop(-1 - _least_known(reversed(waiting), table, met)))
        tables.append(table)
    return tables


def _least_known(candidates: Iterator[int], table: Sequence[int], met: Meetings) -> int:
    """How far down the candidates the first stranger is, or failing that the nearest to one."""
    counts = []
    for candidate in islice(candidates, _LOOK_AHEAD):
        counts.append(_times_met(candidate, table, met))
        if counts[-1] == 0:
            break
    return counts.index(min(counts))


def _swap_away_a_repeat(tables: list[list[int]], index: int, met: Meetings) -> bool:
    """Makes the nearest swap that leaves fewer repeats, if there is one."""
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
    """Backtracking in order of standing, which gives up after a fixed number of steps."""

    def __init__(self, size: int, met: Meetings) -> None:
        self.size, self.met, self.steps_left = size, met, _SEARCH_STEPS

    def strangers_only(self, players: list[int]) -> list[list[int]] | None:
        if not players:
            return []
        for table in self._completions([players[0]], players[1:]):
            rest = self.strangers_only([player for player in players if player not in table])
            if rest is not None:
                return [table, *rest]
        return None

    def _completions(self, table: list[int], candidates: list[int]) -> Iterator[list[int]]:
        if len(table) == self.size:
            yield table
            return
        strangers = [player for player in candidates if not self.met[table[-1]].get(player)]
        for index, player in enumerate(strangers):
            self.steps_left -= 1
            if self.steps_left < 0:
                return
            yield from self._completions([*table, player], strangers[index + 1 :])


"""A table's players by seat; None is a bot."""


@dataclass(frozen=True)
class Pairing:
    tables: tuple[Lineup, ...]
    byes: tuple[int, ...] = ()


def pair(players: Sequence[int], earlier: Iterable[Pairing], *, size: int, hands: int, bots: bool = False) -> Pairing:
    """Seats `players`, who come best first, by standing and away from earlier table-mates.

    The spare ones get a bye, or with `bots` a table of their own. They are the lowest of those who have been
    spare least often. At each table, those who have bid first least often do so soonest.
    """
    past = _Past(earlier, hands)
    from_the_bottom = players[::-1]
    spare = sorted(from_the_bottom, key=past.times_spare.__getitem__)[: len(players) % size]
    groups = group([player for player in players if player not in spare], size, past.met)
    if spare and bots:
        groups, spare = [*groups, spare], []
    lineups = ((*sorted(table, key=past.first_bids.__getitem__), *[None] * (size - len(table))) for table in groups)
    return Pairing(tuple(lineups), tuple(spare))


def pair_with_bots(players: Sequence[int], round_number: int, *, size: int, hands: int) -> Pairing:
    """A table each, all in the same seat. It moves so that the first bid keeps rotating from round to round."""
    seat = -(round_number - 1) * hands % size
    return Pairing(tuple(tuple(player if n == seat else None for n in range(size)) for player in players))


class _Past:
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
