"""The routes under /api/v1/, and those of them that read several apps."""

from django.urls import include, path
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.serializers import UserSerializer
from accounts.requests import user_of
from tables.services import presence, seating


@api_view(["GET"])
def me(request: Request) -> Response:
    user = user_of(request)
    tables = list(seating.tables_of(user).values_list("id", flat=True))
    for table_id in tables:
        presence.note(table_id, user.pk)
    return Response({**UserSerializer(user).data, "tables": tables})


app_name = "api"
urlpatterns = [
    path("auth/", include("accounts.api.urls")),
    path("me/", me, name="me"),
    path("", include("accounts.clubs.api.urls")),
    path("", include("tables.api.urls")),
    path("", include("tournaments.api.urls")),
    path("", include("tournaments.exports.api")),
    path("clubs/<slug:club_id>/", include("tournaments.club.urls")),
]
