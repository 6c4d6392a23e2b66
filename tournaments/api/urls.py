from rest_framework.routers import SimpleRouter

from tournaments.api.views import TournamentViewSet

router = SimpleRouter()
router.register("tournaments", TournamentViewSet, basename="tournament")
urlpatterns = router.urls
