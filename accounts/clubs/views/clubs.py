"""The list of clubs, and a club's own page, announcements and settings."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.clubs import forms, selectors
from accounts.clubs.services import clubs, members
from accounts.clubs.views.base import ClubPage, MemberPage, StaffAction, StaffPage, page_of
from accounts.common.views import FormPage
from accounts.selectors import user_of, user_or_none


class DirectoryPage(FormPage):
    """Lists the user's clubs and the clubs that anyone can find. Its form takes an invitation code."""

    template_name = "clubs/directory.html"
    form_class = forms.InvitationCodeForm
    next_page = "clubs:directory"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        mine = selectors.clubs_of(self.request.user)
        search = self.request.GET.get("q", "")
        others = selectors.largest_first(selectors.findable(search).exclude(pk__in=mine))
        page = page_of(self.request, others)
        return super().get_context_data(mine=selectors.with_member_count(mine), page=page, search=search, **context)

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        club = members.club_with_code(self.request, fields["code"])
        return redirect("clubs:invitation", club.pk, club.invite_code)


class NewClubPage(FormPage):
    template_name = "clubs/new.html"
    form_class = forms.ClubForm
    next_page = "clubs:new"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        user = user_or_none(request)
        if user is None or user.is_guest:
            return redirect_to_login(request.path, "accounts:signup")
        return super().dispatch(request, *args, **kwargs)

    def submit(self, fields: dict[str, Any]) -> HttpResponse:
        return redirect(clubs.create_club(user_of(self.request), **fields))


class HomePage(ClubPage, FormPage):
    """The club's own page. For someone who is not a member, it also has the form for joining or applying."""

    template_name = "clubs/home.html"
    form_class = forms.ApplicationForm

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        user = user_or_none(self.request)
        return super().get_context_data(
            member_count=self.club.memberships.count(),
            announcements=selectors.announcements(self.club)[:3],
            waiting=self.club.applications.count(),
            has_applied=user is not None and self.club.applications.filter(user=user).exists(),
            **context,
        )

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        if user_or_none(self.request) is None:
            return self.redirect_keeping_next("accounts:login")
        members.ask_to_join(self.club, self.user, **fields)
        return self.redirect_to("home")


class AnnouncementsPage(MemberPage, FormPage):
    template_name = "clubs/announcements.html"
    form_class = forms.AnnouncementForm

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(page=page_of(self.request, selectors.announcements(self.club)), **context)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        selectors.require_staff(self.club, self.user)  # others see no form, so a form error would be hidden
        return super().post(request, *args, **kwargs)

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        clubs.announce(self.club, self.user, **fields)
        return self.redirect_to("announcements")


class RetractAction(StaffAction):
    def post(self, request: HttpRequest, club_id: str, announcement_id: int) -> HttpResponse:
        clubs.retract(self.club, self.user, announcement_id)
        return self.redirect_to("announcements")


class SettingsPage(StaffPage, FormPage):
    template_name = "clubs/settings.html"
    form_class = forms.SettingsForm

    def get_initial(self) -> dict[str, Any]:
        return model_to_dict(self.club, list(forms.SettingsForm.base_fields))

    def submit(self, fields: dict[str, Any]) -> HttpResponse:
        clubs.change_settings(self.club, self.user, **fields)
        messages.success(self.request, _("The club’s settings are saved."))
        return self.redirect_to("home")


class ClosingAction(MemberPage):
    http_method_names = ["post"]
    actions = {"close": clubs.close, "reopen": clubs.reopen, "delete": clubs.delete}

    def post(self, request: HttpRequest, club_id: str, action: str) -> HttpResponse:
        self.actions[action](self.club, self.user)
        if action != "delete":
            return self.redirect_to("home")
        messages.success(request, _("The club is deleted."))
        return redirect("clubs:directory")
