from django.urls import path, re_path
from rest_framework.routers import SimpleRouter

from tournaments.api import public
from tournaments.api.views import FileRoutes, TournamentViewSet

_router = SimpleRouter()
_router.register("tournaments", TournamentViewSet, basename="tournament")
urlpatterns = [
    *_router.urls,
    re_path(
        r"^tournaments/(?P<tournament_id>\w+)/export\.(?P<extension>xlsx|csv)$", FileRoutes.as_view({"get": "results"})
    ),
    path("tournaments/<slug:tournament_id>/calendar.ics", FileRoutes.as_view({"get": "date"})),
    path("tournaments/<slug:tournament_id>/preview/", public.PreviewView.as_view()),
    path("tournaments/<slug:tournament_id>/join/", public.JoinView.as_view()),
    path("tournaments/<slug:tournament_id>/publish/", public.PublishView.as_view()),
    path("tournaments/<slug:tournament_id>/public-results/", public.PublicResultsView.as_view()),
    path("tournaments/<slug:tournament_id>/certificates/", public.CertificatesView.as_view()),
    path("clubs/<slug:club_id>/calendar.ics", FileRoutes.as_view({"get": "calendar"})),
]
