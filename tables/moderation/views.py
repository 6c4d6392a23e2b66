"""The page for reporting a player, and the moderators' pages."""

from functools import cached_property
from typing import Any, Final

from django.contrib import messages
from django.contrib.auth.mixins import LoginRequiredMixin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest
from django.core.paginator import Page, Paginator
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.timezone import localtime
from django.utils.translation import gettext as _

from accounts import names
from accounts.common import json
from accounts.common.errors import Missing
from accounts.common.views import FormPage, SitePage
from accounts.models import Sanction, User
from accounts.sanctions.selectors import refusal_to_moderate, require_moderator
from accounts.sanctions.services import impose, lift
from accounts.selectors import FORGOTTEN, is_forgotten, user_of, user_or_none
from tables.models import Table
from tables.moderation import selectors, services
from tables.moderation.forms import ReportForm, SanctionForm, VerdictForm
from tables.moderation.models import Finding, Report
from tables.moderation.selectors import SCAN_WINDOW
from tables.replays.selectors import chosen_seat, replay_of, table_for
from tables.selectors import players_of
from tables.wording import describe, table_title

_PAGE_SIZE: Final = 30
_MAX_RECENT: Final = 20


class ReportingPage(LoginRequiredMixin, FormPage):
    """The form with which a player reports someone, from a table or a replay."""

    template_name = "moderation/reporting.html"
    form_class = ReportForm

    @cached_property
    def table(self) -> Table:
        return table_for(self.kwargs["table_id"], user_of(self.request))

    def get_default_redirect_url(self) -> str:
        return self.table.get_absolute_url()

    def get_initial(self) -> dict[str, Any]:
        return {"user": self.request.GET.get("user"), "deal_number": self.request.GET.get("deal")}

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "table": self.table, "reporter": user_of(self.request)}

    def submit(self, fields: dict[str, Any]) -> HttpResponse:
        services.file_report(self.request, user_of(self.request), self.table, **fields)
        query = self.request.GET.copy()
        query["sent"] = "1"
        return redirect(f"{self.request.path}?{query.urlencode()}")


class ModeratorPage(SitePage):
    """The base class of the pages that only moderators may open."""

    tab = ""

    @property
    def moderator(self) -> User:
        return user_of(self.request)

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if user_or_none(request) is None:
            return redirect_to_login(self.get_success_url())
        require_moderator(self.moderator)
        return super().dispatch(request, *args, **kwargs)

    def get_success_url(self) -> str:
        return self.request.get_full_path() if self.request.method == "GET" else reverse("moderation:queue")

    def page_of(self, rows: QuerySet[Any]) -> Page[Any]:
        return Paginator(rows, _PAGE_SIZE).get_page(self.request.GET.get("page"))


class ModeratorAction(ModeratorPage):
    """A view that only handles a button's POST."""

    http_method_names = ["post"]


class QueuePage(ModeratorPage):
    """The open reports, or the closed ones."""

    template_name = "moderation/queue.html"
    tab = "open"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        shown = selectors.reports_for(self.moderator)
        if self.tab == "open":
            rows = shown.filter(status=Report.Status.OPEN).order_by("pk")
        else:
            rows = shown.exclude(status=Report.Status.OPEN).order_by("-closed_at", "-pk")
        return super().get_context_data(page=self.page_of(rows), **context)


class _ReportBase(ModeratorPage):
    @cached_property
    def report(self) -> Report:
        return get_object_or_404(selectors.reports_for(self.moderator), pk=self.kwargs["report_id"])

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(report=self.report, title=table_title(self.report.table.rules), **context)


class ReportPage(_ReportBase):
    """One report, with its chat and the verdict buttons."""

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
        services.close_report(self.moderator, report, form.cleaned_data["status"])
        messages.success(request, _("The report is closed."))
        return redirect("moderation:queue")


class ReportedReplayPage(_ReportBase):
    """The replay of a reported hand, even a club's. The page hides the table's id, which gives access to the table."""

    template_name = "moderation/replay.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        hand = self.report.hand
        if hand is None or not hand.released:
            raise Missing("no_such_hand", _("This hand has no replay yet."))
        seat = chosen_seat(hand, self.request.GET.get("seat", ""), self.report.subject)
        replay = {**replay_of(hand, seat), "table": "", "url": self.request.path}
        shown = json.plain({"replay": replay, "record": hand.record()})
        terms = describe(hand.rules, hand.table.options)
        return super().get_context_data(hand=hand, shown=shown, own_seat=None, terms=terms, **context)


class SignsPage(ModeratorPage):
    """The signs of collusion."""

    template_name = "moderation/signs.html"
    tab = "signs"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        page = self.page_of(selectors.findings_for(self.moderator))
        findings = selectors.with_shared_hands(page)
        return super().get_context_data(page=page, findings=findings, days=SCAN_WINDOW.days, **context)


class DismissSign(ModeratorAction):
    def post(self, request: HttpRequest, finding_id: int) -> HttpResponse:
        if finding := Finding.objects.filter(pk=finding_id).first():  # a scan may have just deleted it
            services.dismiss_finding(self.moderator, finding)
        return redirect("moderation:signs")


class PeoplePage(ModeratorPage):
    """Searches users by name. With no search text, lists the users who have a sanction."""

    template_name = "moderation/people.html"
    tab = "people"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        query = "".join(filter(str.isprintable, self.request.GET.get("q", ""))).strip()
        if query:
            wanted = Q(display_name__icontains=query) | Q(username_key=names.key_of(query))
        else:
            wanted = Q(Exists(Sanction.objects.in_force().filter(user=OuterRef("pk"))))
        people = (
            User.objects.filter(wanted, merged_into=None)
            .exclude(FORGOTTEN)
            .order_by("-pk")
            .prefetch_related("sanctions")
        )
        return super().get_context_data(page=self.page_of(people), sought=query, **context)


class PersonPage(ModeratorPage, FormPage):
    """One user's reports, findings and sanctions, with the form for a new sanction."""

    template_name = "moderation/person.html"
    form_class = SanctionForm

    @cached_property
    def person(self) -> User:
        return get_object_or_404(User, pk=self.kwargs["user_id"])

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        person = self.person
        findings = selectors.findings_for(self.moderator).filter(Q(first=person) | Q(second=person))
        return super().get_context_data(
            person=person,
            is_forgotten=is_forgotten(person),
            ban=refusal_to_moderate(self.moderator, person),
            sanctions=person.sanctions.select_related("imposed_by").order_by("-pk"),
            reports=selectors.reports_for(self.moderator).filter(subject=person).order_by("-pk")[:_MAX_RECENT],
            findings=selectors.with_shared_hands(findings[:_MAX_RECENT]),
            **context,
        )

    def submit(self, fields: dict[str, Any]) -> HttpResponse:
        sanction = impose(self.moderator, self.person, **fields)
        if until := sanction.until:
            message = _("The sanction is in force until %(time)s.") % {"time": f"{localtime(until):%Y-%m-%d %H:%M}"}
        else:
            message = _("The sanction is in force until it is lifted.")
        messages.success(self.request, message)
        return redirect("moderation:person", sanction.user_id)


class LiftSanction(ModeratorAction):
    def post(self, request: HttpRequest, sanction_id: int) -> HttpResponse:
        sanction = get_object_or_404(Sanction, pk=sanction_id)
        lift(self.moderator, sanction)
        messages.success(request, _("The sanction is lifted."))
        return redirect("moderation:person", sanction.user_id)
