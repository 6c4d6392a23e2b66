"""Splitting a field into tables of near neighbours who have not met.

The best split is NP-hard to find, so three bounded steps approach it: fill the tables from the top, swap players
between nearby tables, and search the surroundings of any table that still holds a repeat.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice, product
from typing import Final

Meetings = Mapping[int, Mapping[int, int]]
"""How often each player has sat with each other one. Every player has an entry."""

_LOOK_AHEAD: Final = 40  # players
_SWAP_REACH: Final = 8  # tables to either side
_SEARCH_WIDTH: Final = 7  # tables
_SEARCH_STEPS: Final = 20_000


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
