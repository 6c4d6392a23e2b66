"""From the hands played to a ranked list."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from tournaments.formats.catalog import Format
from tournaments.formats.scoring import Result, Score


class Entrant(NamedTuple):
    player: int
    lot: int  # drawn at random, to settle what nothing else does
    byes: tuple[int, ...] = ()  # the rounds' numbers
    correction: int = 0
    cut_after: int | None = None  # a round's number
    played: bool = True


class ScoredHand(NamedTuple):
    round: int
    table: int
    hand: int
    points: int  # as the hand's record has them
    score: Score  # what it adds to the player's score
    voided: bool


@dataclass
class Standing:
    player: int
    lot: int
    byes: dict[int, int]  # what each is worth, by its round's number
    correction: int
    survival: float  # the round after which they were cut; infinite while they are in
    played: bool
    score: Score  # the hands, the byes and the correction
    rank: int = 0
    points: int = 0
    wins: int = 0  # hands with points gained
    opponents: Score = 0  # the scores of their table-mates, round by round
    lot_place: int | None = None  # from 1, among players who are equal in all but the lot
    hands: list[ScoredHand] = field(default_factory=list)


def rank(event_format: Format, entrants: Iterable[Entrant], results: Sequence[Result]) -> list[Standing]:
    """Best first. Whoever is not among `entrants`, such as a bot, is not ranked."""
    averages = event_format.bye_worth(results)
    standings = {entrant.player: _before_any_hand(entrant, averages) for entrant in entrants}
    tables: dict[tuple[int, int], set[int]] = defaultdict(set)
    unranked: dict[tuple[int, int], Score] = defaultdict(int)
    for result, score in zip(results, event_format.worth(results), strict=True):
        if result.player is not None and result.player in standings:
            _add_hand(standings[result.player], result, score)
            tables[result.round, result.table].add(result.player)
        elif event_format.counts_unranked_mates:  # or being seated with bots would decide every tie
            unranked[result.round, result.table] += score
    for table, players in tables.items():
        total = unranked[table] + sum(standings[player].score for player in players)
        for player in players:
            standings[player].opponents += total - standings[player].score
    ranked = _in_order(event_format, standings.values())
    if results:  # until then everybody is equal, which needs no mark
        _mark_ties(event_format, ranked)
    return ranked


def _before_any_hand(entrant: Entrant, averages: dict[int, int]) -> Standing:
    byes = {number: averages.get(number, 0) for number in entrant.byes}
    return Standing(
        player=entrant.player,
        lot=entrant.lot,
        byes=byes,
        correction=entrant.correction,
        survival=entrant.cut_after or math.inf,
        played=entrant.played,
        score=entrant.correction + sum(byes.values()),
    )


def _add_hand(standing: Standing, result: Result, score: Score) -> None:
    standing.hands.append(ScoredHand(result.round, result.table, result.hand, result.points, score, result.voided))
    standing.score += score
    if not result.voided:
        standing.points += result.points
        standing.wins += result.points > 0


def _in_order(event_format: Format, standings: Iterable[Standing]) -> list[Standing]:
    ranked = sorted(standings, key=attrgetter("played", *event_format.order, "player"), reverse=True)
    for place, standing in enumerate(ranked, 1):
        standing.rank = place
    return ranked


def _mark_ties(event_format: Format, ranked: list[Standing]) -> None:
    for _merit, group in groupby(ranked, attrgetter("played", *event_format.figures)):
        if len(equals := list(group)) > 1:
            for place, standing in enumerate(equals, 1):
                standing.lot_place = place
