"""Who is in a club, and what its staff can do about each of them."""

from typing import Any

from django.contrib import messages
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.clubs import listing
from accounts.clubs.models import Role
from accounts.clubs.namesakes import tell_apart
from accounts.clubs.pages.base import ClubPage, MemberPage, StaffAction, StaffPage, page_of
from accounts.clubs.services import joining, roles

_BY_ROLE = Case(*(When(role=role, then=place) for place, role in enumerate(Role.values)))


class MembersPage(MemberPage):
    template_name = "clubs/members.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        search = self.request.GET.get("q", "")
        found = listing.memberships(self.club, search).select_related("user__roster_entry").order_by(_BY_ROLE, "pk")
        applications = listing.applications(self.club)[:50]
        page = page_of(self.request, found)
        # Staff read each remark under the name, so here they are shown the mark that everybody else sees.
        labels = tell_apart((row.user for row in page), self.club, for_staff=False)
        rows = [(row, labels[row.user_id]) for row in page]
        return super().get_context_data(page=page, rows=rows, search=search, applications=applications, **context)


class OneMemberPage(StaffPage):
    template_name = "clubs/member.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        subject = roles.member(self.club, self.kwargs["user_id"])
        entry = self.club.roster.filter(user=subject.user).first()
        label = tell_apart([subject.user], self.club, for_staff=False)[subject.user_id]
        return super().get_context_data(subject=subject, label=label, entry=entry, **context)


class RoleAction(StaffAction):
    actions = {"promote": roles.promote, "demote": roles.demote, "transfer": roles.transfer, "remove": roles.remove}

    def post(self, request: HttpRequest, club_id: str, user_id: str, action: str) -> HttpResponse:
        self.actions[action](self.club, self.user, int(user_id))
        messages.success(request, _("The member list is updated."))
        return self.go_to("members")


class AnswerAction(StaffAction):
    def post(self, request: HttpRequest, club_id: str, user_id: int) -> HttpResponse:
        joining.answer(self.club, self.user, user_id, approve="approve" in request.POST)
        return self.go_to("members")


class LeaveAction(ClubPage):
    http_method_names = ["post"]

    def post(self, request: HttpRequest, club_id: str) -> HttpResponse:
        roles.leave(self.club, self.user)
        return redirect("clubs:directory")
