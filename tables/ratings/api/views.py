"""Profiles, histories and leaderboards. Under `me/`, the player is the caller."""

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from accounts.clubs.selectors import get_club, require_member
from accounts.common.api import PageOf, paged
from accounts.friends.selectors import relation
from accounts.models import User
from accounts.selectors import user_of
from tables.ratings import selectors
from tables.ratings.api.serializers import (
    ChartQuery,
    HistoryLineSerializer,
    HistoryQuery,
    LeaderboardQuery,
    LeaderboardSerializer,
    PlayerCardSerializer,
    PlayerProfileSerializer,
    RatingChartSerializer,
    TableRatingsSerializer,
    TitlesSerializer,
    show_ratings_at,
)
from tables.ratings.titles import TITLES
from tables.services.access import visit_table

_TAGS = ["ratings"]


@extend_schema(tags=_TAGS, responses=PlayerProfileSerializer)
@api_view(["GET"])
def ratings(request: Request, user_id: int | None = None) -> Response:
    """A player's rating, win rates and statistics in each game."""
    player = _player(request, user_id)
    profile = {"user": player, "games": selectors.summaries(player).values()}
    return Response(PlayerProfileSerializer(profile).data)


@extend_schema(tags=_TAGS, parameters=[ChartQuery], responses=PlayerCardSerializer)
@api_view(["GET"])
def card(request: Request, user_id: int) -> Response:
    """What a tap on a player's avatar shows: a few lines of their public profile in one game."""
    player, game = selectors.player_or_missing(user_id), ChartQuery.parse(request.query_params)["game"]
    url = reverse("ratings:profile", args=[player.pk], query={"game": game})
    lines = _card_lines(player, selectors.summaries(player)[game])
    shown = {"user": player, "url": url, "lines": lines, "relation": relation(user_of(request), player.pk)}
    return Response(PlayerCardSerializer(shown).data)


@extend_schema(tags=_TAGS, responses=TitlesSerializer)
@api_view(["GET"])
def titles(request: Request) -> Response:
    """Every title, and what it takes."""
    return Response(TitlesSerializer({"results": TITLES, "next": None}).data)


@extend_schema(tags=_TAGS, responses=TableRatingsSerializer)
@api_view(["GET"])
def table_ratings(request: Request, table_id: str) -> Response:
    """The ratings and titles of a table's players, and how the latest hand changed them."""
    return Response(show_ratings_at(visit_table(table_id, user_of(request))))


@extend_schema(tags=_TAGS, parameters=[ChartQuery], responses=RatingChartSerializer)
@api_view(["GET"])
def rating_chart(request: Request, user_id: int | None = None) -> Response:
    """A player's rating after each of their last 100 rated hands, oldest first."""
    points = selectors.chart_points(_player(request, user_id), **ChartQuery.parse(request.query_params))
    return Response(RatingChartSerializer({"results": points, "next": None}).data)


@extend_schema(tags=_TAGS, parameters=[HistoryQuery], responses={200: PageOf(HistoryLineSerializer)})
@api_view(["GET"])
def hands(request: Request, user_id: int | None = None) -> Response:
    """A player's released hands, newest first."""
    game = HistoryQuery.parse(request.query_params).get("game")
    results, viewer = selectors.results_of(_player(request, user_id), game), user_of(request)
    show = HistoryLineSerializer(many=True).to_representation
    return paged(request, results, lambda page: show(selectors.history_lines(page, viewer)), "-counted_id")


@extend_schema(tags=_TAGS, parameters=[LeaderboardQuery], responses=LeaderboardSerializer)
@api_view(["GET"])
def leaderboard(request: Request, club_id: str | None = None) -> Response:
    """The best ratings in one game, provisional ones last. A club's is for its members."""
    club = get_club(club_id) if club_id else None
    if club:
        require_member(club, user_of(request))
    query = LeaderboardQuery.parse(request.query_params)
    places, has_more = selectors.leaderboard(club=club, **query)
    following = replace_query_param(request.build_absolute_uri(), "page", query["page"] + 1) if has_more else None
    return Response(LeaderboardSerializer({"results": places, "next": following}).data)


def _player(request: Request, user_id: int | None) -> User:
    return user_of(request) if user_id is None else selectors.player_or_missing(user_id)


def _card_lines(player: User, summary: selectors.Summary) -> list[dict[str, str]]:
    """The lines of a player's card. A win rate is left out until there is a hand to count."""
    rates = [
        ("win_rate", pgettext("player’s card", "Win rate"), summary.overall),
        ("landlord", _("As landlord"), summary.landlord),
        ("farmer", _("As farmer"), summary.farmer),
    ]
    lines = [
        *_rating_lines(player, summary),
        ("hands", pgettext("player’s card", "Hands played"), str(summary.overall.hands)),
        *((code, label, f"{rate.win_rate:.0%}") for code, label, rate in rates if rate.hands),
    ]
    return [{"code": code, "label": label, "value": value} for code, label, value in lines]


def _rating_lines(player: User, summary: selectors.Summary) -> list[tuple[str, str, str]]:
    """Titles are for people, so a bot account has none."""
    if player.is_bot:
        return [("rating", _("Rating"), selectors.ladder_rating(player, summary.game) or _("Not rated yet"))]
    rating = _("Not rated yet") if summary.rating is None else f"{summary.rating}{'?' * summary.provisional}"
    return [("rating", _("Rating"), rating), ("title", pgettext("rating", "Title"), str(summary.title.name))]
