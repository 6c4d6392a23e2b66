from functools import cached_property
from http import HTTPStatus
from typing import Any

from django.db.models import QuerySet
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.viewsets import ViewSet

from accounts.clubs import access, listing
from accounts.clubs.api.serializers import ClubSerializer
from accounts.clubs.models import Application, Club
from accounts.models import User
from accounts.requests import user_of
from accounts.site.paging import paged


class ClubRoutes(ViewSet):
    """Routes that may have a `club_id` in their address."""

    lookup_value_regex = "[0-9]{1,18}"

    @property
    def user(self) -> User:
        return user_of(self.request)

    @cached_property
    def club(self) -> Club:
        return access.club_or_missing(self.kwargs["club_id"])

    def show(self, club: Club, status: HTTPStatus = HTTPStatus.OK) -> Response:
        current = listing.counted(Club.objects.all()).get(pk=club.pk)
        return Response(ClubSerializer(current, context=self.club_context()).data, status=status)

    def club_context(self) -> dict[str, Any]:
        return {
            "request": self.request,
            "roles": dict(self.user.memberships.values_list("club", "role")),
            "applied": set(Application.objects.filter(user=self.user).values_list("club", flat=True)),
        }

    def paged(
        self, rows: QuerySet[Any], serializer: type[BaseSerializer[Any]], ordering: str = "pk", **context: Any
    ) -> Response:
        return paged(self.request, rows, serializer(many=True, context=context).to_representation, ordering)


def done() -> Response:
    return Response(status=HTTPStatus.NO_CONTENT)
