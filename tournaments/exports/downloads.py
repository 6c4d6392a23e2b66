"""The files as responses, for the pages and the API alike. The caller has checked who is asking."""

import re
from typing import Final

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from accounts.clubs.access import Visitor
from accounts.clubs.models import Club
from tournaments.exports import calendar, results, spreadsheets
from tournaments.models import Tournament
from tournaments.services import access
from tournaments.services.standings import standings_of

TYPES: Final = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
    "ics": "text/calendar; charset=utf-8",
}
_NOT_IN_FILE_NAMES: Final = re.compile(r'[\\/:*?"<>|\x00-\x1f]+')
_LONGEST_NAME: Final = 50  # a file system allows 255 bytes, and a character may take four
_CALENDAR_LENGTH: Final = 200


def results_of(tournament: Tournament, extension: str, reader: Visitor = None) -> HttpResponse:
    for_staff = access.is_organiser(tournament, reader)
    standings = standings_of(tournament)
    ranking = results.standings_sheet(tournament, standings.lines, for_staff=for_staff)
    if extension == "csv":
        content = spreadsheets.as_csv(ranking)
    else:
        hands = results.hands_sheet(tournament, standings.lines, for_staff=for_staff)
        content = spreadsheets.as_xlsx([ranking, hands, results.log_sheet(tournament, for_staff=for_staff)])
    state = _("Final standings") if standings.final else _("Provisional standings")
    return _attachment(content, tournament.name, f"{_day(tournament)} {state}", extension)


def date_of(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    content = calendar.as_ics([tournament], request.build_absolute_uri)
    return _attachment(content, tournament.name, _day(tournament), "ics")


def calendar_of(request: HttpRequest, club: Club) -> HttpResponse:
    latest = club.tournaments.order_by("-starts_at")[:_CALENDAR_LENGTH]
    return _attachment(calendar.as_ics(latest, request.build_absolute_uri), club.name, _("Calendar"), "ics")


def _day(tournament: Tournament) -> str:
    return tournament.starts_at.astimezone(tournament.zone).date().isoformat()


def _attachment(content: bytes, name: str, detail: str, extension: str) -> HttpResponse:
    stem = _NOT_IN_FILE_NAMES.sub("_", name)[:_LONGEST_NAME].lstrip(".")
    disposition = content_disposition_header(as_attachment=True, filename=f"{stem} {detail}.{extension}") or ""
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    return HttpResponse(content, content_type=TYPES[extension], headers=headers)
