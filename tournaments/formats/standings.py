"""Ranks the players from the results of their hands."""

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
    """What `rank` needs to know about a player, apart from their results."""

    player: int
    lot: int  # a random number, the last tie-break
    byes: tuple[int, ...] = ()  # round numbers
    correction: int = 0
    cut_after: int | None = None  # the round after which they were eliminated
    played: bool = True


class ScoredHand(NamedTuple):
    round: int
    table: int
    hand: int
    points: int  # the score in the hand's record
    score: Score  # what it adds to the player's score
    voided: bool


@dataclass
class Standing:
    player: int
    lot: int
    byes: dict[int, int]  # the score of each bye, by round number
    correction: int
    survival: float  # the round after which they were eliminated, or infinity
    played: bool
    score: Score  # the hands, the byes and the correction
    rank: int = 0
    points: int = 0
    wins: int = 0  # the number of hands with a positive score
    opponents: Score = 0  # the sum of their table-mates' scores, over all rounds
    lot_place: int | None = None  # from 1, among players whom only the lot separates
    hands: list[ScoredHand] = field(default_factory=list)


def rank(format_rules: Format, entrants: Iterable[Entrant], results: Sequence[Result]) -> list[Standing]:
    """Returns the standings, best first. Only `entrants` are ranked, so bots are not."""
    averages = format_rules.bye_worth(results)
    standings = {entrant.player: _before_any_hand(entrant, averages) for entrant in entrants}
    tables: dict[tuple[int, int], set[int]] = defaultdict(set)
    unranked: dict[tuple[int, int], Score] = defaultdict(int)
    for result, score in zip(results, format_rules.worth(results), strict=True):
        if result.player is not None and result.player in standings:
            _add_hand(standings[result.player], result, score)
            tables[result.round, result.table].add(result.player)
        elif format_rules.counts_unranked_mates:  # otherwise, sitting with bots would decide every tie
            unranked[result.round, result.table] += score
    for table, players in tables.items():
        total = unranked[table] + sum(standings[player].score for player in players)
        for player in players:
            standings[player].opponents += total - standings[player].score
    ranked = _in_order(format_rules, standings.values())
    if results:  # before the first hand everybody is tied, and a mark would say nothing
        _mark_ties(format_rules, ranked)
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


def _in_order(format_rules: Format, standings: Iterable[Standing]) -> list[Standing]:
    ranked = sorted(standings, key=attrgetter("played", *format_rules.order, "player"), reverse=True)
    for place, standing in enumerate(ranked, 1):
        standing.rank = place
    return ranked


def _mark_ties(format_rules: Format, ranked: list[Standing]) -> None:
    for _figures, group in groupby(ranked, attrgetter("played", *format_rules.figures)):
        if len(equals := list(group)) > 1:
            for place, standing in enumerate(equals, 1):
                standing.lot_place = place
