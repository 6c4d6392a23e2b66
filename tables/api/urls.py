from rest_framework.routers import SimpleRouter

from tables.api.views import TableViewSet

router = SimpleRouter()
router.register("tables", TableViewSet, basename="table")
urlpatterns = router.urls
