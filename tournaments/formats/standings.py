"""Ranks the players from the results of their hands."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from tournaments.formats.catalog import Format, with_final
from tournaments.formats.scoring import Result, Score, by_points


class Entrant(NamedTuple):
    """What `rank` needs to know about a player, apart from their results."""

    player: int
    lot: int  # a random number, the last tie-break
    byes: tuple[int, ...] = ()  # round numbers
    correction: int = 0
    cut_after: int | None = None  # the round after which they were eliminated
    played: bool = True
    final_correction: int = 0  # made during a final that they were in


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
    qualifying_score: Score = 0  # the score before a final; the same as `score` for whoever is not in one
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
    for standing in standings.values():
        standing.qualifying_score = standing.score
    ranked = _in_order(format_rules, standings.values())
    if results:  # before the first hand everybody is tied, and a mark would say nothing
        _mark_ties(format_rules, ranked)
    return ranked


def rank_with_final(
    qualifying: Format, entrants: Sequence[Entrant], results: Sequence[Result], *, qualifying_rounds: int, carry: bool
) -> list[Standing]:
    """Ranks the finalists by the final, above the others, who keep their order.

    Only a finalist's score and survival come from the final. With `carry`, that score starts from the qualifying one.
    """
    ranked = rank(qualifying, entrants, [result for result in results if result.round <= qualifying_rounds])
    finalists = {standing.player: standing for standing in ranked if standing.survival > qualifying_rounds}
    for entrant in entrants:
        if finalist := finalists.get(entrant.player):
            finalist.score = (finalist.score if carry else 0) + entrant.final_correction
            finalist.correction += entrant.final_correction
            finalist.lot_place = None
    in_final = [result for result in results if result.round > qualifying_rounds]
    for result, score in zip(in_final, by_points(in_final), strict=True):
        if result.player is not None and (finalist := finalists.get(result.player)):
            _add_score(finalist, result, score)
    format_rules = with_final(qualifying, qualifying_rounds)
    ranked = _in_order(format_rules, ranked)
    _mark_ties(format_rules, [standing for standing in ranked if standing.player in finalists])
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


def _add_score(standing: Standing, result: Result, score: Score) -> None:
    standing.hands.append(ScoredHand(result.round, result.table, result.hand, result.points, score, result.voided))
    standing.score += score


def _add_hand(standing: Standing, result: Result, score: Score) -> None:
    _add_score(standing, result, score)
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
