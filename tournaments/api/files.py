"""The files under /api/v1/."""

from typing import Any

from django.http import HttpResponse
from django.urls import path, re_path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request

from accounts.clubs.api.views.clubs import ClubRoutes
from accounts.clubs.selectors import require_member
from tournaments.exports import downloads
from tournaments.selectors import access

_SHEETS = {(200, downloads.TYPES[extension]): OpenApiTypes.BINARY for extension in ("xlsx", "csv")}
_CALENDAR = {(200, downloads.TYPES["ics"]): OpenApiTypes.BINARY}
_EXTENSION = OpenApiParameter("extension", str, OpenApiParameter.PATH, enum=["xlsx", "csv"])


class Files(ClubRoutes):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """The address names the file's type, so no Accept header is refused. Errors are JSON as ever."""
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(summary="The results, as a spreadsheet", responses=_SHEETS, parameters=[_EXTENSION])
    def results(self, request: Request, tournament_id: str, extension: str) -> HttpResponse:
        return downloads.results_of(access.find_for(tournament_id, self.user), extension, self.user)

    @extend_schema(summary="The date, for a calendar", responses=_CALENDAR)
    def date(self, request: Request, tournament_id: str) -> HttpResponse:
        return downloads.date_of(request, access.find_for(tournament_id, self.user))

    @extend_schema(summary="The club's tournaments, for a calendar", responses=_CALENDAR)
    def calendar(self, request: Request, club_id: str) -> HttpResponse:
        require_member(self.club, self.user)
        return downloads.calendar_of(request, self.club)


urlpatterns = [
    re_path(r"^tournaments/(?P<tournament_id>\w+)/export\.(?P<extension>xlsx|csv)$", Files.as_view({"get": "results"})),
    path("tournaments/<slug:tournament_id>/calendar.ics", Files.as_view({"get": "date"})),
    path("clubs/<slug:club_id>/calendar.ics", Files.as_view({"get": "calendar"})),
]
