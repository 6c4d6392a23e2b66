"""Importing a roster, and its log-in slips."""

from http import HTTPStatus
from typing import Any

from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.views import PublicView
from accounts.clubs import rosters, selectors
from accounts.clubs.api import serializers
from accounts.clubs.api.serializers import IssuedSlips, RedeemedSlip, RosterImport, RosterPreview, RosterRow, SlipHolder
from accounts.clubs.api.views.clubs import ClubViewSet, no_content
from accounts.clubs.services import imports, slips
from accounts.common.api import PageOf, route
from accounts.common.json import JSONParser
from accounts.common.limits import count_attempt


class Roster(ClubViewSet):
    parser_classes = [JSONParser, MultiPartParser]

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        selectors.require_staff(self.club, self.user)

    @route("Staff: the people who were imported", None, PageOf(serializers.RosterEntrySerializer))
    def list(self, request: Request, club_id: str) -> Response:
        return self.paged(slips.entries_of(self.club), serializers.RosterEntrySerializer)

    @route("Staff: read a roster, changing nothing", serializers.RosterRequest, RosterPreview)
    @action(["POST"], detail=False)
    def preview(self, request: Request, club_id: str) -> Response:
        body = serializers.RosterRequest.parse(request.data)
        roster = self._read(body)
        return Response(_preview(roster, imports.plan(self.club, self.user, roster.rows, _choices(body))))

    @route("Staff: import a roster", serializers.RosterRequest, RosterImport)
    @action(["POST"], detail=False, url_path="import")
    def import_rows(self, request: Request, club_id: str) -> Response:
        body = serializers.RosterRequest.parse(request.data)
        roster = self._read(body)
        steps, added = imports.import_rows(self.club, self.user, roster.rows, _choices(body))
        return Response({**_preview(roster, steps), "added": added})

    @route("Staff: issue the next log-in slips, or reprint some", serializers.SlipsRequest, IssuedSlips, status=201)
    @action(["POST"], detail=False, url_path="slips")
    def issue_slips(self, request: Request, club_id: str) -> Response:
        user_ids = serializers.SlipsRequest.parse(request.data)["users"]
        issued = slips.issue(self.club, self.user, user_ids and list(map(int, user_ids)))
        shown = [
            {"user": str(entry.user_id), "name": entry.name, "code": code, "url": selectors.slip_url(request, code)}
            for entry, code in issued
        ]
        body = {"slips": shown, "remaining": slips.unprinted(self.club).count()}
        return Response(body, status=HTTPStatus.CREATED, headers={"Cache-Control": "no-store"})

    @route("Staff: void all unused slips", None, None)
    @action(["POST"], detail=False, url_path="slips/void")
    def void_slips(self, request: Request, club_id: str) -> Response:
        slips.void_all(self.club, self.user)
        return no_content()

    def _read(self, body: dict[str, Any]) -> rosters.Roster:
        count_attempt(self.request, "club_roster", str(self.user.pk))
        picked = rosters.Columns(body["name_column"], body["remark_columns"], body["team_column"])
        if "text" in body:
            return rosters.read_text(body["text"], picked)
        return rosters.read_file(body["file"].read(rosters.MAX_BYTES + 1), body["encoding"], picked)


class SlipView(PublicView):
    serializer_class = serializers.SlipCodeRequest

    @route("Whose slip this is, without spending it", serializers.SlipCodeRequest, SlipHolder)
    def post(self, request: Request) -> Response:
        entry = slips.look_up(request, **self.read())
        slips.require_usable(request, entry)
        return Response({"name": entry.name, "club": entry.club_id, "club_name": entry.club.name})


class RedeemView(PublicView):
    serializer_class = serializers.SlipCodeRequest

    @route("Log in with a slip", serializers.SlipCodeRequest, RedeemedSlip)
    def post(self, request: Request) -> Response:
        entry = slips.redeem(request, **self.read())
        return self.admit(entry.user, club=entry.club_id)


def _choices(body: dict[str, Any]) -> imports.Choices:
    return imports.Choices(set(body["skip_rows"]), set(body["restore_rows"]), body["skip_namesakes"])


def _preview(roster: rosters.Roster, steps: list[imports.Step]) -> RosterPreview:
    other_encodings = [name for name in rosters.ENCODINGS if name != roster.encoding]
    return {
        "rows": [_row(step) for step in steps if not step.is_left_out],
        "left_out": [{**_row(step), "reason": step.doubt or "skipped"} for step in steps if step.is_left_out],
        "columns": [
            {"number": each.number, "heading": each.heading, "example": each.example} for each in roster.columns
        ],
        "name_column": roster.used.name,
        "remark_columns": None if roster.used.remarks is None else list(roster.used.remarks),
        "team_column": roster.used.team,
        "encoding": roster.encoding,
        "alternatives": other_encodings if "ambiguous_encoding" in roster.notes else [],
        "notes": [{"code": code, "message": message} for code, message in roster.notes.items()],
    }


def _row(step: imports.Step) -> RosterRow:
    return {
        "index": step.index,
        "line": step.row.line,
        "name": step.row.name,
        "note": step.row.note,
        "team": step.row.team,
        "status": step.status,
        "user": str(step.entry.user_id) if step.entry else None,
    }
