"""The daily's routes."""

from typing import Final

from django.db.models import Q
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.viewsets import ViewSet

from accounts.clubs.selectors import get_club
from accounts.common.api import PageOf, paged, route
from accounts.models import User
from accounts.selectors import user_of
from tables.api.answers import Snapshot
from tables.snapshot import snapshot
from tournaments.api.serializers.players import show_user
from tournaments.daily.api.serializers import (
    Daily,
    DailyComparison,
    DailyQuery,
    DailyRequest,
    PastDaily,
    PastDailyRequest,
)
from tournaments.daily.models import end_of, today
from tournaments.daily.selectors import days, standings
from tournaments.daily.selectors.comparison import Line, compare
from tournaments.daily.services import playing

_NO_STORE: Final = {"Cache-Control": "no-store"}


@extend_schema(tags=["daily"])
class DailyViewSet(ViewSet):
    @property
    def user(self) -> User:
        return user_of(self.request)

    @route("Your score, par, your streak and the standings", None, Daily, parameters=[DailyQuery])
    def retrieve(self, request: Request) -> Response:
        query, now = DailyQuery.parse(request.query_params.dict()), today()
        game, page = query["game"], query["page"]
        progress = days.progress(game, query.get("date", now), self.user)
        if progress.day is None and progress.date == now:
            playing.open_today_soon(game)
        among = standings.friends_of(self.user) if query["friends"] else Q()
        if "club" in query:
            among &= standings.members_of(get_club(query["club"]), self.user)
        ranked = standings.standings(progress.day, progress.own, among, page=page)
        daily = {
            "game": game,
            "date": progress.date,
            "ends_at": end_of(progress.date),
            "closed": progress.is_closed,
            "table": progress.own.table_id if progress.own else None,
            "score": progress.score,
            "par": progress.par,
            "deals": [deal._asdict() for deal in progress.deals],
            "streak": days.streaks(self.user)[game],
            "rank": ranked.own.rank if ranked.own else None,
            "players": ranked.players,
            "standings": [{**place._asdict(), "user": show_user(place.user)} for place in ranked.places],
            "next": replace_query_param(request.build_absolute_uri(), "page", page + 1) if ranked.has_more else None,
        }
        return Response(daily, headers=_NO_STORE)

    @route("Your table for today's deals", DailyRequest, Snapshot)
    def create(self, request: Request) -> Response:
        """You have one try. Asked again, it is the same table, even when it has finished."""
        live = playing.play(DailyRequest.parse(request.data)["game"], self.user)
        return Response(snapshot(live, self.user.pk), headers=_NO_STORE)

    @route("Past days, newest first", None, PageOf(PastDaily), parameters=[DailyRequest])
    def list(self, request: Request) -> Response:
        past = days.past_days(DailyRequest.parse(request.query_params.dict())["game"], self.user)
        return paged(request, past.values(*PastDaily.__annotations__), list, "-date")

    @route("A table with a past day's deals", PastDailyRequest, Snapshot)
    def practise(self, request: Request) -> Response:
        """It counts for nothing. Until it has finished, asking again gives the same table."""
        asked = PastDailyRequest.parse(request.data)
        live = playing.practise(asked["game"], asked["date"], self.user)
        return Response(snapshot(live, self.user.pk), headers=_NO_STORE)

    @route("Where par and the day's best played differently", None, DailyComparison, parameters=[PastDailyRequest])
    def compare(self, request: Request) -> Response:
        asked = PastDailyRequest.parse(request.query_params.dict())
        best, deals = compare(days.closed_day(asked["game"], asked["date"]), self.user)
        shown = [{"number": number, "lines": [*map(_show_line, lines)]} for number, lines in deals]
        return Response({"best": show_user(best) if best else None, "deals": shown})


def _show_line(line: Line) -> dict[str, object]:
    return {**line._asdict(), "difference": line.difference._asdict() if line.difference else None}
