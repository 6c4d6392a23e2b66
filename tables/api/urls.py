from django.urls import path
from rest_framework.routers import SimpleRouter

from tables.api.views import PublicViewSet, TableViewSet

_router = SimpleRouter()
_router.register("tables", TableViewSet, basename="table")
urlpatterns = [
    path("games/", PublicViewSet.as_view({"get": "games"}), name="games"),
    path("lobby/", PublicViewSet.as_view({"get": "lobby"}), name="lobby"),
    *_router.urls,
]
