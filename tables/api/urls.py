from django.urls import path
from rest_framework.routers import SimpleRouter

from tables.api.views import Front, TableViewSet

_router = SimpleRouter()
_router.register("tables", TableViewSet, basename="table")
urlpatterns = [
    path("games/", Front.as_view({"get": "games"}), name="games"),
    path("lobby/", Front.as_view({"get": "lobby"}), name="lobby"),
    *_router.urls,
]
