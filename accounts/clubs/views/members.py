"""A club's members and invitations."""

from functools import cached_property
from typing import Any

from django.contrib import messages
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.clubs import selectors
from accounts.clubs.models import Club, Role
from accounts.clubs.services import clubs, members
from accounts.clubs.views.base import ClubPage, MemberPage, StaffAction, StaffPage, page_of
from accounts.common.views import FormPage, qr_image
from accounts.forms import GuestForm
from accounts.services import guests

_BY_ROLE = Case(*(When(role=role, then=place) for place, role in enumerate(Role.values)))


class MembersPage(MemberPage):
    template_name = "clubs/members.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        search = self.request.GET.get("q", "")
        found = selectors.memberships(self.club, search).select_related("user__roster_entry").order_by(_BY_ROLE, "pk")
        applications = selectors.applications(self.club)[:50]
        page = page_of(self.request, found)
        # This page shows staff each remark on its own line, so the label is the one that everybody else sees.
        labels = selectors.tell_apart((row.user for row in page), self.club, for_staff=False)
        rows = [(row, labels[row.user_id]) for row in page]
        return super().get_context_data(page=page, rows=rows, search=search, applications=applications, **context)


class OneMemberPage(StaffPage):
    template_name = "clubs/member.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        subject = selectors.member(self.club, self.kwargs["user_id"])
        entry = self.club.roster.filter(user=subject.user).first()
        label = selectors.tell_apart([subject.user], self.club, for_staff=False)[subject.user_id]
        return super().get_context_data(subject=subject, label=label, entry=entry, **context)


class RoleAction(StaffAction):
    actions = {
        "promote": members.promote,
        "demote": members.demote,
        "transfer": members.transfer,
        "remove": members.remove,
    }

    def post(self, request: HttpRequest, club_id: str, user_id: str, action: str) -> HttpResponse:
        self.actions[action](self.club, self.user, int(user_id))
        messages.success(request, _("The member list is updated."))
        return self.redirect_to("members")


class AnswerAction(StaffAction):
    def post(self, request: HttpRequest, club_id: str, user_id: int) -> HttpResponse:
        members.answer_application(self.club, self.user, user_id, approve="approve" in request.POST)
        return self.redirect_to("members")


class LeaveAction(ClubPage):
    http_method_names = ["post"]

    def post(self, request: HttpRequest, club_id: str) -> HttpResponse:
        members.leave(self.club, self.user)
        return redirect("clubs:directory")


class InvitePage(StaffPage):
    """Shows staff the invitation to share. A POST replaces it."""

    template_name = "clubs/invite.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        link = selectors.invitation_url(self.request, self.club)
        return super().get_context_data(
            link=link, qr=qr_image(link), is_local=selectors.is_localhost(self.request), **context
        )

    def post(self, request: HttpRequest, club_id: str) -> HttpResponse:
        clubs.renew_invitation(self.club, self.user)
        messages.success(request, _("Here is the new invitation. The old one no longer works."))
        return self.redirect_to("invite")


class InvitationPage(ClubPage, FormPage):
    """The page that an invitation link opens. Only a POST joins, so a chat app's link preview changes nothing."""

    template_name = "clubs/invitation.html"
    form_class = GuestForm

    @cached_property
    def club(self) -> Club:
        return members.club_with_link(self.request, self.kwargs["club_id"], self.kwargs["code"])

    def get_success_url(self) -> str:
        return self.request.path

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        return self.redirect_to("home") if self.membership else super().dispatch(request, *args, **kwargs)

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        members.add_member(self.club, guests.ensure_user(self.request, **fields))
        messages.success(self.request, _("Welcome to the club!"))
        return self.redirect_to("home")
