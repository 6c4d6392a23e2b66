"""Profiles, histories and leaderboards. Under `me/`, the player is the caller."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from accounts.clubs import access
from accounts.models import User
from accounts.requests import user_of
from accounts.site.paging import PageOf, paged
from tables.ratings import history, profiles, serializers

_TAGS = ["ratings"]


@extend_schema(tags=_TAGS, responses=serializers.PlayerProfileSerializer)
@api_view(["GET"])
def _ratings(request: Request, user_id: int | None = None) -> Response:
    """A player's rating, win rates and statistics in each game."""
    player = _player(request, user_id)
    profile = {"user": player, "games": profiles.summaries(player).values()}
    return Response(serializers.PlayerProfileSerializer(profile).data)


@extend_schema(tags=_TAGS, parameters=[serializers.ChartQuery], responses=serializers.RatingChartSerializer)
@api_view(["GET"])
def _rating_chart(request: Request, user_id: int | None = None) -> Response:
    """A player's rating after each of their last 100 rated hands, oldest first."""
    points = profiles.chart_points(_player(request, user_id), **serializers.ChartQuery.parse(request.query_params))
    return Response(serializers.RatingChartSerializer({"results": points, "next": None}).data)


@extend_schema(
    tags=_TAGS, parameters=[serializers.HistoryQuery], responses={200: PageOf(serializers.HistoryLineSerializer)}
)
@api_view(["GET"])
def _hands(request: Request, user_id: int | None = None) -> Response:
    """A player's released hands, newest first."""
    game = serializers.HistoryQuery.parse(request.query_params).get("game")
    results, viewer = history.results_of(_player(request, user_id), game), user_of(request)
    show = serializers.HistoryLineSerializer(many=True).to_representation
    return paged(request, results, lambda page: show(history.lines(page, viewer)), "-counted_id")


@extend_schema(tags=_TAGS, parameters=[serializers.LeaderboardQuery], responses=serializers.LeaderboardSerializer)
@api_view(["GET"])
def _leaderboard(request: Request, club_id: str | None = None) -> Response:
    """The best ratings in one game, provisional ones last. A club's is for its members."""
    club = access.club_or_missing(club_id) if club_id else None
    if club:
        access.require_member(club, user_of(request))
    query = serializers.LeaderboardQuery.parse(request.query_params)
    places, has_more = profiles.leaderboard(club=club, **query)
    following = replace_query_param(request.build_absolute_uri(), "page", query["page"] + 1) if has_more else None
    return Response(serializers.LeaderboardSerializer({"results": places, "next": following}).data)


def _player(request: Request, user_id: int | None) -> User:
    return user_of(request) if user_id is None else profiles.player_or_missing(user_id)


urlpatterns = [
    path("me/ratings/", _ratings),
    path("me/rating-chart/", _rating_chart),
    path("me/history/", _hands),
    path("users/<int:user_id>/ratings/", _ratings),
    path("users/<int:user_id>/rating-chart/", _rating_chart),
    path("users/<int:user_id>/history/", _hands),
    path("leaderboard/", _leaderboard),
    path("clubs/<slug:club_id>/leaderboard/", _leaderboard),
]
