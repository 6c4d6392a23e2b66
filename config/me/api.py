from django.urls import path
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


urlpatterns = [path("me/", me, name="me")]
