"""From the hands played to a ranked list."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from tournaments.formats.catalog import Format
from tournaments.formats.scoring import Result


class Entrant(NamedTuple):
    player: int
    lot: int  # drawn at random, to settle what nothing else does
    byes: int = 0
    correction: int = 0
    cut_after: int | None = None  # a round's number


class ScoredHand(NamedTuple):
    round: int
    table: int
    hand: int
    points: int  # as the hand's record has them
    score: int  # what it adds to the player's score
    voided: bool


@dataclass
class Standing:
    player: int
    lot: int
    byes: int
    correction: int
    survival: float  # the round after which they were cut; infinite while they are in
    score: int  # the hands' scores and the correction
    rank: int = 0
    points: int = 0
    wins: int = 0  # hands with points gained
    opponents: int = 0  # the scores of their table-mates, round by round
    hands: list[ScoredHand] = field(default_factory=list)


def rank(event_format: Format, entrants: Iterable[Entrant], results: Sequence[Result]) -> list[Standing]:
    """Best first. Whoever is not among `entrants`, such as a bot, is not ranked."""
    standings = {
        player: Standing(player, lot, byes, correction, survival=cut_after or math.inf, score=correction)
        for player, lot, byes, correction, cut_after in entrants
    }
    tables: dict[tuple[int, int], set[int]] = defaultdict(set)
    for result, score in zip(results, event_format.worth(results), strict=True):
        if result.player is not None and result.player in standings:
            _add_hand(standings[result.player], result, score)
            tables[result.round, result.table].add(result.player)
    for players in tables.values():
        total = sum(standings[player].score for player in players)
        for player in players:
            standings[player].opponents += total - standings[player].score
    ranked = sorted(standings.values(), key=attrgetter(*event_format.order, "player"), reverse=True)
    for place, standing in enumerate(ranked, 1):
        standing.rank = place
    return ranked


def _add_hand(standing: Standing, result: Result, score: int) -> None:
    standing.hands.append(ScoredHand(result.round, result.table, result.hand, result.points, score, result.voided))
    standing.score += score
    if not result.voided:
        standing.points += result.points
        standing.wins += result.points > 0
