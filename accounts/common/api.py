"""What API views share: request bodies, paging, and helpers that describe a route for the schema."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Annotated, Any, TypeAlias, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from msgspec import Meta
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

F = TypeVar("F", bound=Callable[..., Any])


class Body(serializers.Serializer[Any]):
    # What a request may hold. A docstring would become the description of every body in the API's schema.

    @classmethod
    def parse(cls, data: object) -> dict[str, Any]:
        """The arguments for a service. Raises `ValidationError`."""
        return dict(cls._validator().run_validation(data))

    @classmethod
    @cache
    def _validator(cls) -> "Body":
        """Kept, because making one copies every field, and validating leaves nothing in it."""
        return cls()


class IdField(serializers.RegexField):
    """The id of a numbered row, such as a user. A longer number would overflow the database."""

    def __init__(self, **options: Any) -> None:
        super().__init__(r"^[0-9]{1,18}$", **options)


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


# WAS: For describing routes, and their answers as `TypedDict`s. `config.openapi` turns these into schemas.


def reference(component: str) -> dict[str, Any]:
    return {"$ref": f"#/components/schemas/{component}"}


def described_as(component: str) -> Meta:
    """For a value whose schema is made elsewhere: from a serializer, or from the games."""
    return Meta(extra_json_schema=reference(component))


def one_of(values: Iterable[str]) -> Meta:
    return Meta(extra_json_schema={"enum": list(values)})


def meaning(text: str) -> Meta:
    return Meta(description=text)


Time: TypeAlias = Annotated[datetime, Meta(tz=True)]
ShownUser: TypeAlias = Annotated[dict[str, Any], described_as("User")]


def route(summary: str, request: Any, response: Any, *, status: int = 200, **more: Any) -> Callable[[F], F]:
    """`extend_schema` for a route with one kind of answer. None stands for no body."""
    return extend_schema(summary=summary, request=request, responses={status if response else 204: response}, **more)
