"""A player's entry and standing."""

import threading
from collections.abc import Iterable
from typing import Annotated, TypeAlias, TypedDict, TypeVar, cast
from weakref import WeakKeyDictionary

import msgspec
from cachetools import cached

from accounts.api.serializers import UserSerializer
from accounts.common import json
from accounts.common.api import NoNextPage, Time, UserJSON, one_of, with_description
from accounts.common.pacing import paced
from tournaments import models
from tournaments.formats import standings
from tournaments.selectors.standings import Line
from tournaments.selectors.standings import Standings as ComputedStandings

T = TypeVar("T")

EntryStatus: TypeAlias = Annotated[str, one_of(models.Entry.Status.values)]

show_user = UserSerializer().to_representation  # built once, because building a serializer's fields is slow


class TournamentEntry(TypedDict):
    user: Annotated[UserJSON, with_description("The player.")]
    status: Annotated[EntryStatus, with_description("Only those who are `checked_in` are paired.")]
    registered_at: Annotated[Time, with_description("When they entered.")]
    checked_in_at: Annotated[Time | None, with_description("Null until they do.")]
    withdrawn_by_organiser: Annotated[bool, with_description("Only an organiser can check them in again.")]


class Standing(TypedDict):
    rank: Annotated[int, with_description("From 1.")]
    user: Annotated[UserJSON, with_description("The player.")]
    status: Annotated[EntryStatus, with_description("Of their entry.")]
    played: Annotated[bool, with_description("Those who did not play rank after those who did.")]
    score: Annotated[int, with_description("`exact_score`, rounded.")]
    exact_score: Annotated[
        float, with_description("What the ranking uses. A voided duplicate hand can make it a fraction.")
    ]
    qualifying_score: Annotated[float, with_description("The score before a final; otherwise `exact_score`.")]
    byes: Annotated[int, with_description("How many they have had.")]
    bye_score: Annotated[int, with_description("What the byes add to the score.")]
    correction: Annotated[int, with_description("What organisers have added to the score.")]
    points: Annotated[int, with_description("The sum of their hands' points.")]
    wins: Annotated[int, with_description("Hands won; with real cards, rounds won.")]
    opponents: Annotated[int, with_description("The scores of their table-mates.")]
    lot: Annotated[int, with_description("A random number, which is the last tie-break.")]
    by_lot: Annotated[bool, with_description("Only the lot separates them from a neighbour.")]
    cut_after: Annotated[int | None, with_description("The round after which they were cut.")]
    cut_by: Annotated[
        Annotated[str, one_of(models.Entry.TieBreak.values)] | None,
        with_description("The tie-break that decided their cut, if one did."),
    ]


class ScoredHand(TypedDict):
    round: Annotated[int, with_description("From 1.")]
    table: Annotated[int, with_description("Its number in the round.")]
    hand: Annotated[int, with_description("Its number at the table.")]
    points: Annotated[int, with_description("As the hand's record has them.")]
    score: Annotated[int, with_description("`exact_score`, rounded.")]
    exact_score: Annotated[float, with_description("What it adds to the player's score.")]
    voided: Annotated[bool, with_description("An organiser has cancelled its scores.")]


class StandingWithHands(Standing):
    hands: Annotated[list[ScoredHand], with_description("Those behind the score.")]


class Standings(TypedDict):
    """Always one page, because the ranking could change between two requests."""

    results: Annotated[list[StandingWithHands], with_description("Best first.")]
    next: NoNextPage
    final: Annotated[bool, with_description("The tournament has finished.")]


def show_entry(row: models.Entry) -> TournamentEntry:
    return {
        "user": show_user(row.user),
        "status": row.status,
        "registered_at": row.registered_at,
        "checked_in_at": row.checked_in_at,
        "withdrawn_by_organiser": row.withdrawn_by_organiser,
    }


@cached(WeakKeyDictionary(), key=lambda standings: standings, condition=threading.Condition())
def show_standings(standings: ComputedStandings) -> list[Standing]:
    return encoded_list(map(_show_standing, standings.lines))


@cached(WeakKeyDictionary(), key=lambda standings: standings, condition=threading.Condition())
def show_standings_with_hands(standings: ComputedStandings) -> list[StandingWithHands]:
    return encoded_list(map(_show_standing_with_hands, standings.lines))


def encoded_list(items: Iterable[T]) -> list[T]:
    """Returns a long list as finished JSON, which all readers can share. It is only fit to be put in a response."""
    return cast(list[T], msgspec.Raw(b"[" + b",".join(map(json.encode, paced(items))) + b"]"))


def _show_standing(line: Line) -> Standing:
    figures = line.standing
    return {
        "rank": figures.rank,
        "user": show_user(line.entry.user),
        "status": line.entry.status,
        "played": figures.played,
        "score": round(figures.score),
        "exact_score": float(figures.score),
        "qualifying_score": float(figures.qualifying_score),
        "byes": len(figures.byes),
        "bye_score": sum(figures.byes.values()),
        "correction": figures.correction,
        "points": figures.points,
        "wins": figures.wins,
        "opponents": round(figures.opponents),
        "lot": figures.lot,
        "by_lot": figures.lot_place is not None,
        "cut_after": line.entry.cut_after,
        "cut_by": line.entry.cut_by or None,
    }


def _show_standing_with_hands(line: Line) -> StandingWithHands:
    return {**_show_standing(line), "hands": [_show_hand(hand) for hand in line.standing.hands]}


def _show_hand(hand: standings.ScoredHand) -> ScoredHand:
    return cast(ScoredHand, {**hand._asdict(), "score": round(hand.score), "exact_score": float(hand.score)})
