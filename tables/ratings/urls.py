from django.urls import path

from tables.ratings import views

app_name = "ratings"
urlpatterns = [
    path("leaderboard/", views.leaderboard, name="leaderboard"),
    path("clubs/<slug:club_id>/leaderboard/", views.club_leaderboard, name="club"),
    path("players/me/", views.own_profile, name="own"),
    path("players/<int:user_id>/", views.profile, name="profile"),
]
