"""Profiles, histories and leaderboards. Under `me/`, the player is the caller."""

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from accounts.clubs.selectors import get_club, require_member
from accounts.common.api import PageOf, paged
from accounts.models import User
from accounts.selectors import user_of
from tables.ratings import selectors, wording
from tables.ratings.api.serializers import (
    ChartQuery,
    HistoryLineSerializer,
    HistoryQuery,
    LeaderboardQuery,
    LeaderboardSerializer,
    PlayerCardSerializer,
    PlayerProfileSerializer,
    RatingChartSerializer,
)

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
    lines = wording.card_lines(selectors.summaries(player)[game])
    return Response(PlayerCardSerializer({"user": player, "url": url, "lines": lines}).data)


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
