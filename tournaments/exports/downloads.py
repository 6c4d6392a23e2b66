"""HTTP responses with a results file or a calendar file, for pages and the API. The caller checks permission."""

import re
from typing import Final

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from accounts.clubs.models import Club
from accounts.clubs.selectors import AnyUser
from tournaments.exports import calendar, sheets
from tournaments.models import Tournament
from tournaments.selectors import access
from tournaments.selectors.standings import standings_of
from tournaments.teams.selectors import lines_beside

TYPES: Final = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
    "ics": "text/calendar; charset=utf-8",
}
_NOT_IN_FILE_NAMES: Final = re.compile(r'[\\/:*?"<>|\x00-\x1f]+')
_MAX_NAME_LENGTH: Final = 50  # a file system allows 255 bytes, and a character may take four
_MAX_CALENDAR_ENTRIES: Final = 200


def results_of(tournament: Tournament, extension: str, reader: AnyUser = None) -> HttpResponse:
    for_staff = access.rights_of(tournament, reader).may_organise
    standings = standings_of(tournament)
    teams = lines_beside(standings, tournament.id)
    ranking = sheets.standings_sheet(tournament, standings.lines, teams, for_staff=for_staff)
    if extension == "csv":
        content = sheets.as_csv(ranking)
    else:
        if tournament.is_cards:
            results = sheets.tables_sheet(tournament, for_staff=for_staff)
        else:
            results = sheets.hands_sheet(tournament, standings.lines, for_staff=for_staff)
        of_teams = [sheets.teams_sheet(teams)] if teams else []
        content = sheets.as_xlsx([ranking, *of_teams, results, sheets.log_sheet(tournament, for_staff=for_staff)])
    state = _("Final standings") if standings.final else _("Provisional standings")
    return _attachment(content, tournament.name, f"{_day(tournament)} {state}", extension)


def date_of(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    content = calendar.as_ics([tournament], request.build_absolute_uri)
    return _attachment(content, tournament.name, _day(tournament), "ics")


def calendar_of(request: HttpRequest, club: Club) -> HttpResponse:
    latest = club.tournaments.order_by("-starts_at")[:_MAX_CALENDAR_ENTRIES]
    return _attachment(calendar.as_ics(latest, request.build_absolute_uri), club.name, _("Calendar"), "ics")


def _day(tournament: Tournament) -> str:
    return tournament.starts_at.astimezone(tournament.zone).date().isoformat()


def _attachment(content: bytes, name: str, detail: str, extension: str) -> HttpResponse:
    stem = _NOT_IN_FILE_NAMES.sub("_", name)[:_MAX_NAME_LENGTH].lstrip(".")
    disposition = content_disposition_header(as_attachment=True, filename=f"{stem} {detail}.{extension}") or ""
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    return HttpResponse(content, content_type=TYPES[extension], headers=headers)
