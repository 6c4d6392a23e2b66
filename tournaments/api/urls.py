from django.urls import path, re_path
from rest_framework.routers import SimpleRouter

from tournaments.api.views import FileRoutes, TournamentViewSet

_router = SimpleRouter()
_router.register("tournaments", TournamentViewSet, basename="tournament")
urlpatterns = [
    *_router.urls,
    re_path(
        r"^tournaments/(?P<tournament_id>\w+)/export\.(?P<extension>xlsx|csv)$", FileRoutes.as_view({"get": "results"})
    ),
    path("tournaments/<slug:tournament_id>/calendar.ics", FileRoutes.as_view({"get": "date"})),
    path("clubs/<slug:club_id>/calendar.ics", FileRoutes.as_view({"get": "calendar"})),
]
