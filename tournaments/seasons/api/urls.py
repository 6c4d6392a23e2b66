from django.urls import path

from tournaments.seasons.api.views import ClubPlay

urlpatterns = [
    path("calendar/", ClubPlay.as_view({"get": "calendar"})),
    path("tables/", ClubPlay.as_view({"get": "tables", "post": "open_table"})),
    path("house-rules/", ClubPlay.as_view({"get": "house_rules"})),
    path("house-rules/<slug:game_name>/", ClubPlay.as_view(dict.fromkeys(["post", "put"], "change_house_rules"))),
    path("season/", ClubPlay.as_view({"get": "season"})),
]
