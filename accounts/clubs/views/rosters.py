"""Importing a roster: the upload, the preview, and creating its members."""

import secrets
from collections import Counter
from contextlib import suppress
from typing import Any, NamedTuple

from django.contrib import messages
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.clubs import forms, rosters
from accounts.clubs.models import Club
from accounts.clubs.services import imports
from accounts.clubs.services.imports import Status
from accounts.clubs.views.base import StaffPage
from accounts.common.limits import count_attempt
from accounts.common.views import FormPage
from accounts.models import User

_LIFETIME_SECONDS = 3600

_CURED_BY_CHOOSING = ("ambiguous_encoding", "guessed_column")


# WAS: Keeps an uploaded roster between its preview and its import, since a browser will not send a file twice.


class Draft(NamedTuple):
    id: str
    club_id: str
    source: bytes | str

    def read(self, encoding: str, picked: rosters.Columns) -> rosters.Roster:
        if isinstance(self.source, str):
            return rosters.read_text(self.source, picked)
        return rosters.read_file(self.source, encoding, picked)


def keep_draft(club: Club, user: User, source: bytes | str) -> Draft:
    """Refuses what cannot be read. A person has one draft at a time, which bounds the memory that they can take."""
    draft = Draft(secrets.token_hex(8), club.pk, source)
    with suppress(rosters.Undecided):
        draft.read("", rosters.Columns())
    cache.set(_cache_key(user), draft, _LIFETIME_SECONDS)
    return draft


def find_draft(club: Club, user: User, draft_id: str) -> Draft | None:
    draft: Draft | None = cache.get(_cache_key(user))
    return draft if draft and (draft.id, draft.club_id) == (draft_id, club.pk) else None


def _cache_key(user: User) -> str:
    return f"roster-draft:{user.pk}"


# WAS: Importing a roster: giving it, checking it, and creating its members.


class RosterPage(StaffPage, FormPage):
    template_name = "clubs/roster.html"
    form_class = forms.RosterForm

    def get_initial(self) -> dict[str, Any]:
        """Coming back from a preview, a pasted list is still there to be corrected."""
        draft = find_draft(self.club, self.user, self.request.GET.get("draft", ""))
        return {"text": draft.source} if draft and isinstance(draft.source, str) else {}

    def submit(self, fields: dict[str, Any]) -> HttpResponse:
        count_attempt(self.request, "club_roster", str(self.user.pk))
        source = fields["file"].read(rosters.MAX_BYTES + 1) if fields["file"] else fields["text"]
        return redirect("clubs:preview", self.club.pk, keep_draft(self.club, self.user, source).id)


class PreviewPage(StaffPage):
    template_name = "clubs/preview.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        draft = find_draft(self.club, self.user, kwargs["draft_id"])
        if draft is None:
            return self._start_again()
        form = forms.ReadingForm(request.GET)
        try:
            shown = self._preview(draft.read(*form.choices_made()))
        except rosters.Undecided as refusal:
            is_file = isinstance(draft.source, bytes)
            shown = {"problem": refusal.message, "columns": refusal.columns, "can_switch": is_file}
        except rosters.Unreadable as refusal:
            shown = {"problem": refusal.message, "can_switch": True}
        return super().get(request, draft=draft, form=form, **shown)

    def post(self, request: HttpRequest, club_id: str, draft_id: str) -> HttpResponse:
        draft = find_draft(self.club, self.user, draft_id)
        if draft is None:
            return self._start_again()
        _steps, added = imports.import_rows(
            self.club,
            self.user,
            draft.read(*forms.ReadingForm(request.POST).choices_made()).rows,
            skip_namesakes="create_namesakes" not in request.POST,
            skip_rows={int(index[:9]) for index in request.POST.getlist("skip_rows") if index.isdecimal()},
        )
        message = ngettext("%(count)d member was added.", "%(count)d members were added.", added)
        messages.success(request, message % {"count": added})
        return self.go_to("slips")

    def _preview(self, roster: rosters.Roster) -> dict[str, Any]:
        steps = imports.plan(self.club, self.user, roster.rows)
        counts = Counter(step.status for step in steps)
        return {
            "roster": roster,
            "columns": roster.columns,
            "steps": steps,
            "known": counts[Status.IMPORTED] + counts[Status.LEFT],
            "namesakes": counts[Status.NAMESAKE],
            "can_switch": roster.encoding is not None,
            "is_doubtful": any(note.code in _CURED_BY_CHOOSING for note in roster.notes),
        }

    def _start_again(self) -> HttpResponse:
        messages.warning(self.request, _("That preview has expired. Please paste or upload the roster again."))
        return self.go_to("roster")
