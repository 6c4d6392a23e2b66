from django.urls import include, path, re_path, register_converter
from django.urls.converters import IntConverter

from accounts.clubs.views import clubs, members, rosters, slips


class _RowId(IntConverter):
    """A row's id. A longer number would overflow the database's integer."""

    regex = "[0-9]{1,18}"


register_converter(_RowId, "row")

_in_a_club = [
    path("", clubs.HomePage.as_view(), name="home"),
    path("settings/", clubs.SettingsPage.as_view(), name="settings"),
    re_path(r"^(?P<action>close|reopen|delete)/$", clubs.ClosingAction.as_view(), name="closing"),
    path("announcements/", clubs.AnnouncementsPage.as_view(), name="announcements"),
    path("announcements/<row:announcement_id>/retract/", clubs.RetractAction.as_view(), name="retract"),
    path("invite/", members.InvitePage.as_view(), name="invite"),
    path("join/<slug:code>/", members.InvitationPage.as_view(), name="invitation"),
    path("leave/", members.LeaveAction.as_view(), name="leave"),
    path("applications/<row:user_id>/", members.AnswerAction.as_view(), name="answer"),
    path("members/", members.MembersPage.as_view(), name="members"),
    path("members/<row:user_id>/", members.OneMemberPage.as_view(), name="member"),
    re_path(
        r"^members/(?P<user_id>[0-9]{1,18})/(?P<action>promote|demote|transfer|remove)/$",
        members.RoleAction.as_view(),
        name="role",
    ),
    path("roster/", rosters.RosterPage.as_view(), name="roster"),
    path("roster/<slug:draft_id>/", rosters.PreviewPage.as_view(), name="preview"),
    path("slips/", slips.SlipsPage.as_view(), name="slips"),
    path("slips/print/", slips.SheetPage.as_view(), name="print"),
    path("slips/print/<row:user_id>/", slips.SheetPage.as_view(), name="print"),
    path("slips/void/", slips.VoidAction.as_view(), name="void"),
    path("welcome/", slips.WelcomePage.as_view(), name="welcome"),
]

app_name = "clubs"
urlpatterns = [
    path("", clubs.DirectoryPage.as_view(), name="directory"),
    path("new/", clubs.NewClubPage.as_view(), name="new"),
    path("slip/", slips.SlipCodePage.as_view(), name="slip_code"),
    path("slip/<str:code>/", slips.SlipPage.as_view(), name="slip"),
    path("<slug:club_id>/", include(_in_a_club)),
]
