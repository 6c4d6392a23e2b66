from django.urls import path

from tables.ratings import pages

app_name = "ratings"
urlpatterns = [
    path("leaderboard/", pages.leaderboard, name="leaderboard"),
    path("clubs/<slug:club_id>/leaderboard/", pages.club_leaderboard, name="club"),
    path("players/me/", pages.own_profile, name="own"),
    path("players/<int:user_id>/", pages.profile, name="profile"),
]
