from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from rest_framework.exceptions import NotFound
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView


class Pages(CursorPagination):
    """`{"results", "next"}`, oldest first. A cursor costs the same on the last page as on the first."""

    page_size = 100
    ordering: str | tuple[str, ...] = "pk"

    def paginate_queryset(self, queryset: Any, request: Request, view: APIView | None = None) -> list[Any] | None:
        try:
            return super().paginate_queryset(queryset, request, view)
        except (ValueError, ValidationError):  # DRF checks a cursor's form, but not that its position fits the column
            if self.cursor is None:
                raise
            raise NotFound from None

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.get_next_link()})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        following = {"type": ["string", "null"], "description": "The URL of the next page."}
        return {"type": "object", "properties": {"results": schema, "next": following}, "required": ["results", "next"]}


@dataclass(frozen=True)
class PageOf:
    """A response for `extend_schema`: `Pages` of a serializer or a `TypedDict`."""

    item: type


def paged(request: Request, rows: QuerySet[Any], show: Callable[[list[Any]], object], *by: str) -> Response:
    """The page of `rows` that the request asks for, in the order `by`. `show` is given the whole page."""
    pages = Pages()
    pages.ordering = by or "pk"
    return pages.get_paginated_response(show(pages.paginate_queryset(rows, request) or []))
