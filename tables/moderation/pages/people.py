"""Finding a person, and sanctioning them."""

from functools import cached_property
from typing import Any

from django.contrib import messages
from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.timezone import localtime
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import Sanction, User
from accounts.sanctions import imposing, roles
from accounts.services import erasure
from accounts.site.pages import FormPage
from tables.moderation import findings, reports
from tables.moderation.forms import SanctionForm
from tables.moderation.pages.base import ModeratorAction, ModeratorPage

_RECENT = 20


class PeoplePage(ModeratorPage):
    """Those whose name matches, or with no search those under a sanction."""

    template_name = "moderation/people.html"
    tab = "people"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        sought = "".join(filter(str.isprintable, self.request.GET.get("q", ""))).strip()
        if sought:
            wanted = Q(display_name__icontains=sought) | Q(username_key=names.key_of(sought))
        else:
            wanted = Q(Exists(Sanction.objects.in_force().filter(user=OuterRef("pk"))))
        people = (
            User.objects.filter(wanted, merged_into=None)
            .exclude(erasure.FORGOTTEN)
            .order_by("-pk")
            .prefetch_related("sanctions")
        )
        return super().get_context_data(page=self.page_of(people), sought=sought, **context)


class PersonPage(ModeratorPage, FormPage):
    template_name = "moderation/person.html"
    form_class = SanctionForm

    @cached_property
    def person(self) -> User:
        return get_object_or_404(User, pk=self.kwargs["user_id"])

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        person = self.person
        return super().get_context_data(
            person=person,
            is_forgotten=erasure.is_forgotten(person),
            ban=roles.ban_on_judging(self.moderator, person),
            sanctions=person.sanctions.select_related("imposed_by").order_by("-pk"),
            reports=reports.shown_to(self.moderator).filter(subject=person).order_by("-pk")[:_RECENT],
            findings=findings.shown_to(self.moderator).filter(Q(first=person) | Q(second=person))[:_RECENT],
            **context,
        )

    def submit(self, fields: dict[str, Any]) -> HttpResponse:
        sanction = imposing.impose(self.moderator, self.person, **fields)
        if until := sanction.until:
            message = _("The sanction is in force until %(time)s.") % {"time": f"{localtime(until):%Y-%m-%d %H:%M}"}
        else:
            message = _("The sanction is in force until it is lifted.")
        messages.success(self.request, message)
        return redirect("moderation:person", sanction.user_id)


class LiftSanction(ModeratorAction):
    def post(self, request: HttpRequest, sanction_id: int) -> HttpResponse:
        sanction = get_object_or_404(Sanction, pk=sanction_id)
        imposing.lift(self.moderator, sanction)
        messages.success(request, _("The sanction is lifted."))
        return redirect("moderation:person", sanction.user_id)
