"""The queue of reports, one report with its chat and replay, and the signs of collusion."""

from functools import cached_property
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from accounts.site import json
from accounts.site.errors import Missing
from tables.moderation import findings, reports
from tables.moderation.forms import VerdictForm
from tables.moderation.models import Finding, Report
from tables.moderation.pages.base import ModeratorAction, ModeratorPage
from tables.replays import access, frames
from tables.replays.players import players_of
from tables.wording import describe, table_title


class QueuePage(ModeratorPage):
    template_name = "moderation/queue.html"
    tab = "open"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        shown = reports.shown_to(self.moderator)
        if self.tab == "open":
            rows = shown.filter(status=Report.Status.OPEN).order_by("pk")
        else:
            rows = shown.exclude(status=Report.Status.OPEN).order_by("-closed_at", "-pk")
        return super().get_context_data(page=self.page_of(rows), **context)


class _AboutAReport(ModeratorPage):
    @cached_property
    def report(self) -> Report:
        return get_object_or_404(reports.shown_to(self.moderator), pk=self.kwargs["report_id"])

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(report=self.report, title=table_title(self.report.table.rules), **context)


class ReportPage(_AboutAReport):
    template_name = "moderation/report.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        hand = self.report.hand
        if hand and hand.released:
            context["scores"] = list(zip(players_of([hand])[0], hand.scores or (), strict=True))
        return super().get_context_data(lines=self.report.lines.select_related("author"), **context)

    def post(self, request: HttpRequest, report_id: int) -> HttpResponse:
        report, form = self.report, VerdictForm(request.POST)
        if not form.is_valid():
            raise BadRequest
        reports.close(self.moderator, report, form.cleaned_data["status"])
        messages.success(request, _("The report is closed."))
        return redirect("moderation:queue")


class ReportedReplayPage(_AboutAReport):
    """That one hand, even a club's. The table's id stays out of the page, since it opens a private table."""

    template_name = "moderation/replay.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        hand = self.report.hand
        if hand is None or not hand.released:
            raise Missing("no_such_hand", _("This hand has no replay yet."))
        seat = access.chosen_seat(hand, self.request.GET.get("seat", ""), self.report.subject)
        replay = {**frames.replay(hand, seat), "table": "", "url": self.request.path}
        shown = json.plain({"replay": replay, "record": hand.record(), "review": None})
        terms = describe(hand.rules, hand.table.options)
        return super().get_context_data(hand=hand, shown=shown, terms=terms, **context)


class SignsPage(ModeratorPage):
    template_name = "moderation/signs.html"
    tab = "signs"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        page = self.page_of(findings.shown_to(self.moderator))
        return super().get_context_data(page=page, days=findings.WINDOW.days, **context)


class DismissSign(ModeratorAction):
    def post(self, request: HttpRequest, finding_id: int) -> HttpResponse:
        if finding := Finding.objects.filter(pk=finding_id).first():  # else a scan has just dropped it
            findings.dismiss(self.moderator, finding)
        return redirect("moderation:signs")
