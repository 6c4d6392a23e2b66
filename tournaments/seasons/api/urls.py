from django.urls import path

from tournaments.seasons.api.views import ClubPlayRoutes

urlpatterns = [
    path("calendar/", ClubPlayRoutes.as_view({"get": "calendar"})),
    path("tables/", ClubPlayRoutes.as_view({"get": "tables", "post": "open_table"})),
    path("house-rules/", ClubPlayRoutes.as_view({"get": "house_rules"})),
    path("house-rules/<slug:game_name>/", ClubPlayRoutes.as_view(dict.fromkeys(["post", "put"], "change_house_rules"))),
    path("season/", ClubPlayRoutes.as_view({"get": "season"})),
]
