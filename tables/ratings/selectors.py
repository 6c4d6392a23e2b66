"""Profiles, histories and leaderboards. The cost of these queries does not grow with a player's history."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Final, NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.clubs.models import Club, Membership
from accounts.common.errors import Missing
from accounts.common.prepared import Prepared
from accounts.models import User
from engine.catalog import GAMES
from tables.games import title_of
from tables.live.table import LiveTable
from tables.models import Seat
from tables.ratings.models import CountedHand, Result, Standing
from tables.ratings.skill import NEWCOMER, PROVISIONAL_HANDS, Skill
from tables.ratings.titles import Title, next_title, title_for
from tables.replays.selectors import linkable_hands
from tables.selectors import can_be_rated
from tables.signals import finding_ladder_rating

_CHART_HANDS: Final = 100
_LEADERBOARD_PAGE_SIZE: Final = 100

_LARGE_FIELDS: Final = [f"counted__hand__{name}" for name in ("rules", "deal", "players")]


class WinRate(NamedTuple):
    hands: int
    wins: int

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.hands if self.hands else None


@dataclass(frozen=True, kw_only=True)
class Summary:
    """One player's rating and totals in one game."""

    game: str
    rating: int | None
    deviation: int | None
    provisional: bool
    rated_hands: int
    title: Title
    next_title: Title | None
    score: int
    overall: WinRate
    landlord: WinRate
    farmer: WinRate
    statistics: dict[str, int]


@dataclass(frozen=True)
class SeatRating:
    """What a table shows of one player's rating."""

    user_id: int
    rating: int
    provisional: bool
    title: Title
    change: int | None = None  # from one hand

    @classmethod
    def of(cls, user_id: int, skill: Skill, title_level: int, change: int | None) -> "SeatRating":
        title = title_for(skill.rating, skill.hands, title_level)
        return cls(user_id, round(skill.rating), skill.hands < PROVISIONAL_HANDS, title, change)


class ChartPoint(NamedTuple):
    at: datetime
    rating: int
    change: int


class LeaderboardPlace(NamedTuple):
    rank: int
    user: User
    rating: int
    provisional: bool
    rated_hands: int
    title: Title


@dataclass(frozen=True, kw_only=True)
class HistoryLine:
    """One hand in a player's history, as one viewer may see it."""

    game: str
    variant: str
    ended_at: datetime | None
    role: str | None
    score: int
    voided: bool
    rated: bool
    rating: int | None
    rating_change: int | None
    table: str | None  # None unless the viewer may enter: the id gives access to the table
    deal_number: int

    @property
    def title(self) -> str:
        return title_of(self.game, self.variant)


def player_or_missing(user_id: int) -> User:
    """Returns the owner of a profile. A barred or deleted account has none.

    The id of a merged guest leads to the account that the guest was merged into.
    """
    merged_into = User.objects.filter(pk=user_id).values("merged_into")
    player = User.objects.filter(Q(pk=user_id) | Q(pk__in=merged_into), is_active=True).first()
    if player is None:
        raise Missing("no_such_user", _("There is no such player."))
    return player


def rating_of(user: User, game: str) -> float:
    standing = _standing.first(user.pk, game)
    return standing.rating if standing else NEWCOMER.rating


@Prepared
def _standing(user_id: int, game: str) -> QuerySet[Standing]:
    return Standing.objects.filter(user=user_id, game=game)


def ratings_at(live: LiveTable) -> list[SeatRating]:
    """Returns the ratings of a table's players who have one, with the changes from its latest hand if that is rated."""
    if not any(can_be_rated(seat.user) for seat in live.seats):
        return []
    hand = live.hand
    changes = dict(_changes.rows(hand.pk)) if live.table.rated and hand and hand.settled_at else {}
    return [
        SeatRating.of(user_id, Skill(*skill), title_level, changes.get(user_id))
        for user_id, title_level, *skill in _seated_skills.rows(live.table.id, live.game.name)
    ]


@Prepared
def _seated_skills(table_id: str, game: str) -> QuerySet[Standing, Any]:
    seated = Seat.objects.filter(table=table_id).values("user")
    standings = Standing.objects.filter(user__in=seated, game=game, rated_hands__gt=0).order_by("user")
    return standings.values_list("user", "title_level", "rating", "deviation", "rated_hands")


@Prepared
def _changes(hand_id: int) -> QuerySet[Result, Any]:
    return Result.objects.filter(counted__hand=hand_id, counted__voided=False).values_list("user", "change")


def summaries(user: User) -> dict[str, Summary]:
    """Returns a summary for every game, including those that the user has not played."""
    standings = {standing.game: standing for standing in Standing.objects.filter(user=user)}
    return {game: _summary(standings.get(game) or Standing(game=game)) for game in GAMES}


def ladder_rating(player: User, game: str) -> str | None:
    """A bot account has its rating on the ladder, and none here."""
    answers = finding_ladder_rating.send(User, user=player, game=game) if player.is_bot else []
    return next((rating for _receiver, rating in answers if rating), None)


def chart_points(user: User, game: str) -> list[ChartPoint]:
    """Returns the rating after each of the user's latest rated hands, oldest first."""
    latest = list(Result.objects.filter(user=user, game=game, rated=True).order_by("-counted_id")[:_CHART_HANDS])
    not_voided = CountedHand.objects.filter(pk__in=[result.counted_id for result in latest], voided=False)
    times = dict(not_voided.values_list("pk", "hand__ended_at"))
    return [
        ChartPoint(at, result.rating, result.change or 0)
        for result in reversed(latest)
        if (at := times.get(result.counted_id)) and result.rating is not None
    ]


def leaderboard(game: str, club: Club | None = None, *, page: int = 1) -> tuple[list[LeaderboardPlace], bool]:
    """Returns one page of the leaderboard, and whether there is a next page. Provisional ratings come last."""
    standings = Standing.objects.filter(game=game, rated_hands__gt=0, user__is_active=True, user__is_bot=False)
    if club:
        standings = standings.filter(user__in=Membership.objects.filter(club=club).values("user"))
    skipped = (page - 1) * _LEADERBOARD_PAGE_SIZE
    ranked = standings.select_related("user").order_by("provisional", "-rating", "user_id")
    places = [
        LeaderboardPlace(rank, each.user, round(each.rating), each.provisional, each.rated_hands, each.title)
        for rank, each in enumerate(ranked[skipped : skipped + _LEADERBOARD_PAGE_SIZE + 1], skipped + 1)
    ]
    return places[:_LEADERBOARD_PAGE_SIZE], len(places) > _LEADERBOARD_PAGE_SIZE


def results_of(user: User, game: str | None = None) -> QuerySet[Result]:
    results = Result.objects.filter(user=user, game=game) if game else Result.objects.filter(user=user)
    return results.order_by("-counted_id")


def history_lines(results: Sequence[Result], viewer: User | None) -> list[HistoryLine]:
    """Turns one page of results into history lines. The number of queries is constant."""
    # Join only after the page is selected. Otherwise the database might sort the whole history.
    joined = Result.objects.select_related("counted__hand").defer(*_LARGE_FIELDS)
    full = joined.in_bulk([result.pk for result in results])
    hand_ids = {result.pk: result.counted.hand_id for result in full.values()}
    linked = set(linkable_hands(viewer).filter(pk__in=hand_ids.values()).values_list("pk", flat=True))
    return [_line(full[result.pk], linked=hand_ids[result.pk] in linked) for result in results]


def _summary(standing: Standing) -> Summary:
    tallies, is_rated = dict(standing.tallies), standing.rated_hands > 0

    def take(prefix: str) -> WinRate:
        return WinRate(tallies.pop(f"{prefix}hands", 0), tallies.pop(f"{prefix}wins", 0))

    return Summary(
        game=standing.game,
        rating=round(standing.rating) if is_rated else None,
        deviation=round(standing.deviation) if is_rated else None,
        provisional=standing.provisional,
        rated_hands=standing.rated_hands,
        title=standing.title,
        next_title=next_title(standing.title),
        score=tallies.pop("score", 0),
        overall=take(""),
        landlord=take("landlord_"),
        farmer=take("farmer_"),
        statistics=tallies,  # the totals that were not popped above
    )


def _line(result: Result, *, linked: bool) -> HistoryLine:
    counted, hand = result.counted, result.counted.hand
    rated = result.rated and not counted.voided
    return HistoryLine(
        game=counted.game,
        variant=counted.variant,
        ended_at=hand.ended_at,
        role=result.role or None,
        score=result.score,
        voided=counted.voided,
        rated=rated,
        rating=result.rating if rated else None,
        rating_change=result.change if rated else None,
        table=hand.table_id if linked else None,
        deal_number=hand.deal_number,
    )
