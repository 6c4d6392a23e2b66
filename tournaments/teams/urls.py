from django.urls import include, path

from tournaments.teams import views

_of_a_tournament = [
    path("teams/", views.TeamsPage.as_view(), name="teams"),
    path("teams/new/", views.TeamPage.as_view(), name="new"),
    path("teams/roster/", views.RosterPage.as_view(), name="roster"),
    path("teams/<int:team_id>/", views.TeamPage.as_view(), name="team"),
    path("apart/", views.ApartPage.as_view(), name="apart"),
    path("apart/<int:group>/", views.ApartPage.as_view(), name="stop_apart"),
]

app_name = "teams"
urlpatterns = [path("tournaments/<slug:tournament_id>/", include(_of_a_tournament))]
