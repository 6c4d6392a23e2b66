from django.urls import include, path
from rest_framework.routers import SimpleRouter

from tournaments.teams.api import views

_router = SimpleRouter()
_router.register("teams", views.Teams, basename="team")
_router.register("apart", views.KeptApart, basename="apart")
urlpatterns = [path("tournaments/<slug:tournament_id>/", include(_router.urls))]
