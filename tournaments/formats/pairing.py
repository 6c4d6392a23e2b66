"""Who sits where in the next round. Seat 0 bids first in a round's first hand, seat 1 in its second, and so on."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tournaments.formats.grouping import group

Lineup = tuple[int | None, ...]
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
