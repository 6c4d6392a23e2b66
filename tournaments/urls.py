from django.urls import include, path, re_path

from tournaments.seasons.views import CalendarFile, HouseRulesPage, NewTablePage, SeasonPage
from tournaments.views import organising, public, tournament
from tournaments.views.organising import DeskPage, RulingPage
from tournaments.views.tournament import PlayerPage, StandingsPage

_of_a_tournament = [
    path("", tournament.HomePage.as_view(), name="home"),
    path("register/", tournament.RegisterAction.as_view(), name="register"),
    path("check-in/", tournament.CheckInAction.as_view(), name="check_in"),
    path("withdraw/", tournament.WithdrawPage.as_view(), name="withdraw"),
    path("standings/", StandingsPage.as_view(), name="standings"),
    path("standings/<int:user_id>/", PlayerPage.as_view(), name="player"),
    path("join/", public.InvitationPage.as_view(), name="join"),
    path("join/<slug:code>/", public.InvitationPage.as_view(), name="join"),
    path("results/", public.ResultsPage.as_view(), name="results"),
    path("certificates/", public.CertificatesPage.as_view(), name="certificates"),
    path("settings/", organising.edit_tournament, name="settings"),
    path("desk/", DeskPage.as_view(), name="desk"),
    path("desk/<slug:ruling>/", RulingPage.as_view(), name="ruling"),
    re_path(r"^export\.(?P<extension>xlsx|csv)$", tournament.ResultsFile.as_view(), name="export"),
    path("calendar.ics", tournament.CalendarFile.as_view(), name="calendar"),
]

_of_a_club = [
    path("tournaments/new/", organising.new_tournament, name="new"),
    path("tables/new/", NewTablePage.as_view(), name="club_table"),
    path("house-rules/", HouseRulesPage.as_view(), name="house_rules"),
    path("season/", SeasonPage.as_view(), name="season"),
    path("calendar.ics", CalendarFile.as_view(), name="club_calendar"),
]

app_name = "tournaments"
urlpatterns = [
    path("tournaments/", tournament.directory, name="directory"),
    path("tournaments/new/", organising.new_tournament, name="new"),
    path("tournaments/<slug:tournament_id>/", include(_of_a_tournament)),
    path("clubs/<slug:club_id>/", include(_of_a_club)),
]
