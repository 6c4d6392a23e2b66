"""Importing a roster: the upload, the preview, and creating its members."""

import secrets
from collections import Counter
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.contrib import messages
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.clubs import forms, rosters
from accounts.clubs.models import Club
from accounts.clubs.services import imports
from accounts.clubs.services.imports import Choices, Status
from accounts.clubs.views.base import StaffPage
from accounts.common.limits import count_attempt
from accounts.common.views import FormPage
from accounts.models import User

_DRAFT_SECONDS = 3600
_NOTES_THAT_OPEN_THE_PICKER = {"ambiguous_encoding", "guessed_column", "rival_columns"}
_NOTES_THAT_THE_ROWS_SHOW = {"lines_left_out", "no_name", "repeated"}


class _Draft(NamedTuple):
    """A roster that is cached between its preview and its import, since a browser will not send a file twice."""

    id: str
    club_id: str
    source: bytes | str

    def read(self, encoding: str, picked: rosters.Columns) -> rosters.Roster:
        if isinstance(self.source, str):
            return rosters.read_text(self.source, picked)
        return rosters.read_file(self.source, encoding, picked)


class RosterPage(StaffPage, FormPage):
    template_name = "clubs/roster.html"
    form_class = forms.RosterForm

    def get_initial(self) -> dict[str, Any]:
        """Coming back from a preview, a pasted list is still there to be corrected."""
        draft = _find_draft(self.club, self.user, self.request.GET.get("draft", ""))
        return {"text": draft.source} if draft and isinstance(draft.source, str) else {}

    def submit(self, fields: dict[str, Any]) -> HttpResponse:
        count_attempt(self.request, "club_roster", str(self.user.pk))
        source = fields["file"].read(rosters.MAX_BYTES + 1) if fields["file"] else fields["text"]
        preview = reverse("clubs:preview", args=[self.club.pk, _save_draft(self.club, self.user, source).id])
        return redirect(f"{preview}?{urlencode({'next': back})}" if (back := self.get_redirect_url()) else preview)


class PreviewPage(StaffPage):
    template_name = "clubs/preview.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        draft = _find_draft(self.club, self.user, kwargs["draft_id"])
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
        return super().get(request, draft=draft, form=form, back=self.get_redirect_url(), **shown)

    def post(self, request: HttpRequest, club_id: str, draft_id: str) -> HttpResponse:
        draft = _find_draft(self.club, self.user, draft_id)
        if draft is None:
            return self._start_again()
        roster = draft.read(*forms.ReadingForm(request.POST).choices_made())
        # A browser sends nothing for a box that was unticked, so the form also lists those that began ticked.
        ticked = _indexes(request.POST.getlist("skip_rows"))
        unticked = _indexes(request.POST.get("suggested", "").split()) - ticked
        choices = Choices(skip_rows=ticked, restore_rows=unticked, skip_namesakes=True)
        _steps, added = imports.import_rows(self.club, self.user, roster.rows, choices)
        message = ngettext("%(count)d member was added.", "%(count)d members were added.", added)
        messages.success(request, message % {"count": added})
        return redirect(back) if (back := self.get_redirect_url()) else self.redirect_to("slips")

    def _preview(self, roster: rosters.Roster) -> dict[str, Any]:
        steps = imports.plan(self.club, self.user, roster.rows)
        suggested = {step.index for step in steps if step.doubt or step.status == Status.NAMESAKE}
        return {
            "roster": roster,
            "columns": roster.columns,
            "steps": steps,
            "people": [step for step in steps if step.index not in suggested],
            "teams": Counter(step.row.team for step in steps if step.row.team and not step.doubt).most_common(),
            "suggested": suggested,
            "known": sum(not step.can_be_added for step in steps),
            "notes": [message for code, message in roster.notes.items() if code not in _NOTES_THAT_THE_ROWS_SHOW],
            "can_switch": roster.encoding is not None,
            "opens_picker": not _NOTES_THAT_OPEN_THE_PICKER.isdisjoint(roster.notes),
        }

    def _start_again(self) -> HttpResponse:
        messages.warning(self.request, _("That preview has expired. Please paste or upload the roster again."))
        return self.redirect_to("roster")


def _save_draft(club: Club, user: User, source: bytes | str) -> _Draft:
    """Refuses what cannot be read. A person has one draft at a time, which limits the memory that they can take."""
    draft = _Draft(secrets.token_hex(8), club.pk, source)
    with suppress(rosters.Undecided):
        draft.read("", rosters.Columns())
    cache.set(_cache_key(user), draft, _DRAFT_SECONDS)
    return draft


def _find_draft(club: Club, user: User, draft_id: str) -> _Draft | None:
    draft: _Draft | None = cache.get(_cache_key(user))
    return draft if draft and (draft.id, draft.club_id) == (draft_id, club.pk) else None


def _cache_key(user: User) -> str:
    return f"roster-draft:{user.pk}"


def _indexes(values: list[str]) -> set[int]:
    return {int(value[:9]) for value in values if value.isdecimal()}
