"""Keeps team-mates, and people whom the organiser has marked, at different tables.

A *clash* is two such people at one table. For teams alone, `Spread` always leaves the fewest that are possible. Marks
may overlap, which makes it graph colouring, so those get swaps and then an exhaustive search of bounded length.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, combinations, product, takewhile
from math import ceil
from typing import Final

_SEARCH_WIDTH: Final = 40  # tables
_SEARCH_STEPS: Final = 60_000
_NO_GROUPS: Final[frozenset[int]] = frozenset()


class Apart:
    """Groups of players who should not meet. A player is in one team at most, and in any number of marked groups."""

    def __init__(self, teams: Iterable[Collection[int]] = (), marked: Iterable[Collection[int]] = ()) -> None:
        teams, marked = list(teams), list(marked)
        self.has_marks = bool(marked)
        self.team_of = {player: number for number, team in enumerate(teams) for player in team}
        self._groups: dict[int | None, frozenset[int]] = {}
        for number, players in enumerate([*teams, *marked]):
            alone = frozenset([number])
            for player in players:
                self._groups[player] = self._groups[player] | alone if player in self._groups else alone

    def __bool__(self) -> bool:
        return bool(self._groups)

    def groups_of(self, player: int | None) -> frozenset[int]:
        return self._groups.get(player, _NO_GROUPS)

    def sizes(self, players: Iterable[int | None]) -> Counter[int]:
        """Counts these players by group."""
        return Counter(chain.from_iterable(map(self.groups_of, players)))

    def clashes(self, *tables: Iterable[int | None]) -> int:
        pairs = chain.from_iterable(combinations(map(self.groups_of, table), 2) for table in tables)
        return sum(not ours.isdisjoint(theirs) for ours, theirs in pairs)

    def crowded(self, tables: Sequence[Sequence[int | None]]) -> list[int]:
        """Returns the indexes of the tables that have more than their share of some group."""
        sizes = self.sizes(chain.from_iterable(tables))
        return [
            index
            for index, table in enumerate(tables)
            if self.clashes(table)
            and any(count > ceil(sizes[group] / len(tables)) for group, count in self.sizes(table).items())
        ]


class Spread:
    """Says who may take a seat as the tables are filled one by one, so that each team is spread evenly over them.

    With `c` of a team and `t` tables left, the next table takes c/t of them, rounded down or up. Those bounds add up to
    no more and no less than a table, so it can always be filled, and what is left has the same bounds.
    """

    def __init__(self, apart: Apart, players: Sequence[int], size: int) -> None:
        self._team_of, self._size, self._tables = apart.team_of, size, len(players) // size
        self._left = Counter(self._team_of[player] for player in players if player in self._team_of)
        self._largest_first = self._left.most_common()
        self._least = self._least_at_next_table()

    def candidates(self, waiting: list[int], table: list[int]) -> Iterable[int]:
        """Returns the indexes in `waiting`, from its end, of those who may join the table."""
        everybody, team_of = range(len(waiting) - 1, -1, -1), self._team_of.get
        if not self._left:
            return everybody
        seated = [team for team in map(team_of, table) if team is not None]
        owed = [team for team, least in self._least for _ in range(least - seated.count(team))]
        if len(owed) == self._size - len(table):
            return (index for index in everybody if team_of(waiting[index]) in owed)
        full = [team for team in seated if seated.count(team) * self._tables >= self._left[team]]
        return (index for index in everybody if team_of(waiting[index]) not in full)

    def close(self, table: list[int]) -> None:
        if self._left:
            for team in map(self._team_of.get, table):
                if team is not None:
                    self._left[team] -= 1
            self._tables -= 1
            self._least = self._least_at_next_table()

    def _least_at_next_table(self) -> list[tuple[int, int]]:
        large = takewhile(lambda team: team[1] >= self._tables > 0, self._largest_first)
        return [(team, least) for team, _size in large if (least := self._left[team] // self._tables)]


def choose_spare(due: Sequence[int], size: int, apart: Apart, *, together: bool) -> list[int]:
    """Returns who is left over from full tables: the first in `due`, unless only others leave a seating with no clash.

    If they sit `together`, with bots, they must not clash either.
    """
    count, tables = len(due) % size, len(due) // size
    if not (count and apart):
        return list(due[:count])
    sizes, search = apart.sizes(due), _Search(apart, due, size) if apart.has_marks and tables <= _SEARCH_WIDTH else None
    too_many = Counter({group: members - tables for group, members in sizes.items() if members > tables})
    teams = set(apart.team_of.values())

    def choices(chosen: list[int], start: int) -> Iterator[list[int]]:
        excess, free = too_many - apart.sizes(chosen), count - len(chosen)
        if max([sum(excess[team] for team in excess if team in teams), *excess.values()]) > free:
            return
        if together and apart.clashes(chosen):
            return
        if not free:
            yield chosen
            return
        tried = set()  # players in the same groups are alike, so only the first needs trying
        for index in range(start, len(due)):
            if (groups := apart.groups_of(due[index])) not in tried and (search is None or search.take_step()):
                tried.add(groups)
                yield from choices([*chosen, due[index]], index + 1)

    workable = (spare for spare in choices([], 0) if search is None or search.tables(without=spare) is not None)
    return next(workable, list(due[:count]))


def separate_marked(tables: list[list[int]], apart: Apart) -> None:
    """Moves players between the tables until no marked people share one, or no way to do that is found."""
    if not apart.has_marks:
        return
    while sum(_swap_away_a_clash(tables, index, apart) for index in apart.crowded(tables)):
        pass
    searched_to = 0
    for index in apart.crowded(tables):
        if index >= searched_to:
            start = max(0, min(index - _SEARCH_WIDTH // 2, len(tables) - _SEARCH_WIDTH))
            searched_to = start + _SEARCH_WIDTH
            block = list(chain.from_iterable(tables[start:searched_to]))
            if found := _Search(apart, block, len(tables[0])).tables():
                tables[start:searched_to] = found


def _swap_away_a_clash(tables: list[list[int]], index: int, apart: Apart) -> bool:
    """Makes the nearest swap that reduces the clashes. Returns whether there was one."""
    here = tables[index]
    if not apart.clashes(here):
        return False
    nearby = (index + side * distance for distance in range(1, _SEARCH_WIDTH + 1) for side in (1, -1))
    for there in (tables[other] for other in nearby if 0 <= other < len(tables)):
        before = apart.clashes(here, there)
        for ours, theirs in product(reversed(range(len(here))), range(len(there))):
            here[ours], there[theirs] = there[theirs], here[ours]
            if apart.clashes(here, there) < before:
                return True
            here[ours], there[theirs] = there[theirs], here[ours]
    return False


class _Search:
    """Backtracks for a seating with no clash, the hardest to seat first. A set of players is the bits of an integer."""

    def __init__(self, apart: Apart, players: Sequence[int], size: int) -> None:
        sizes = apart.sizes(players)
        self._players = sorted(players, key=lambda player: -sum(sizes[group] - 1 for group in apart.groups_of(player)))
        self._size, self._steps_left = size, _SEARCH_STEPS
        members: dict[int, int] = defaultdict(int)
        alike: dict[frozenset[int], int] = defaultdict(int)
        for place, player in enumerate(self._players):
            alike[apart.groups_of(player)] |= 1 << place
            for group in apart.groups_of(player):
                members[group] |= 1 << place
        self._groups = sorted(members.values(), key=int.bit_count, reverse=True)
        self._alike = [alike[apart.groups_of(player)] for player in self._players]
        self._avoided = [1 << place for place in range(len(players))]  # by each player, with themselves
        for place, player in enumerate(self._players):
            for group in apart.groups_of(player):
                self._avoided[place] |= members[group]
        self._dead_ends: set[int] = set()

    def tables(self, without: Collection[int] = ()) -> list[list[int]] | None:
        found = self._seat(sum(1 << place for place, player in enumerate(self._players) if player not in without))
        if found is None:
            return None
        return [[player for place, player in enumerate(self._players) if table >> place & 1] for table in found]

    def take_step(self) -> bool:
        self._steps_left -= 1
        return self._steps_left >= 0

    def _seat(self, waiting: int) -> list[int] | None:
        if not waiting:
            return []
        if waiting in self._dead_ends:
            return None
        count = waiting.bit_count() // self._size
        large = takewhile(lambda group: group.bit_count() >= count, self._groups)
        at_every_table = [group for group in large if (group & waiting).bit_count() >= count]
        if all((group & waiting).bit_count() == count for group in at_every_table):
            first = waiting & -waiting
            for table in self._completions(first, waiting & ~self._avoided[first.bit_length() - 1], at_every_table):
                if (rest := self._seat(waiting ^ table)) is not None:
                    return [table, *rest]
        self._dead_ends.add(waiting)
        return None

    def _completions(self, table: int, allowed: int, wanted: list[int]) -> Iterator[int]:
        """Yields the ways to fill the table from `allowed`, with somebody from each of the `wanted` groups."""
        wanted = [group for group in wanted if not group & table]
        if table.bit_count() == self._size:
            if not wanted:
                yield table
            return
        source = wanted[0] if wanted else allowed
        while (choices := allowed & source) and self.take_step():
            place = (choices & -choices).bit_length() - 1
            yield from self._completions(table | 1 << place, allowed & ~self._avoided[place], wanted)
            allowed &= ~self._alike[place]
