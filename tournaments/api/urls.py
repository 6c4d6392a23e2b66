from rest_framework.routers import SimpleRouter

from tournaments.api.views import TournamentViewSet

_router = SimpleRouter()
_router.register("tournaments", TournamentViewSet, basename="tournament")
urlpatterns = _router.urls
