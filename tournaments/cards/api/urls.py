from django.urls import path
from rest_framework.routers import SimpleRouter

from tournaments.cards.api.views import CardsViewSet, SheetView

_router = SimpleRouter()
_router.register("tournaments", CardsViewSet, basename="cards")
urlpatterns = [*_router.urls, path("sheets/<slug:key>/", SheetView.as_view())]
