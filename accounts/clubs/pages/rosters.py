"""Importing a roster: giving it, checking it, and creating its members."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.clubs import forms, rosters
from accounts.clubs.pages import drafts
from accounts.clubs.pages.base import StaffPage
from accounts.clubs.services import importing
from accounts.site.limits import count_attempt
from accounts.site.pages import FormPage

_CURED_BY_CHOOSING = ("ambiguous_encoding", "guessed_column")


class RosterPage(StaffPage, FormPage):
    template_name = "clubs/roster.html"
    form_class = forms.RosterForm

    def get_initial(self) -> dict[str, Any]:
        """Coming back from a preview, a pasted list is still there to be corrected."""
        draft = drafts.find(self.club, self.user, self.request.GET.get("draft", ""))
        return {"text": draft.source} if draft and isinstance(draft.source, str) else {}

    def submit(self, fields: dict[str, Any]) -> HttpResponse:
        count_attempt(self.request, "club_roster", str(self.user.pk))
        source = fields["file"].read(rosters.MAX_BYTES + 1) if fields["file"] else fields["text"]
        return redirect("clubs:preview", self.club.pk, drafts.keep(self.club, self.user, source).id)


class PreviewPage(StaffPage):
    template_name = "clubs/preview.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        draft = drafts.find(self.club, self.user, kwargs["draft_id"])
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
        draft = drafts.find(self.club, self.user, draft_id)
        if draft is None:
            return self._start_again()
        _steps, added = importing.import_rows(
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
        steps = importing.plan(self.club, self.user, roster.rows)
        counts = Counter(step.status for step in steps)
        return {
            "roster": roster,
            "columns": roster.columns,
            "steps": steps,
            "known": counts[importing.Status.IMPORTED] + counts[importing.Status.LEFT],
            "namesakes": counts[importing.Status.NAMESAKE],
            "can_switch": roster.encoding is not None,
            "is_doubtful": any(note.code in _CURED_BY_CHOOSING for note in roster.notes),
        }

    def _start_again(self) -> HttpResponse:
        messages.warning(self.request, _("That preview has expired. Please paste or upload the roster again."))
        return self.go_to("roster")
