"""Helpers for API views: request bodies, paging, and descriptions for the OpenAPI schema.

A response may be described by a `TypedDict` instead of a serializer. `config.openapi` turns it into a schema.
"""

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

_View = TypeVar("_View", bound=Callable[..., Any])


class RequestBody(serializers.Serializer[Any]):
    # The base class of request bodies. It has no docstring, because every subclass would inherit it in the schema.

    @classmethod
    def parse(cls, data: object) -> dict[str, Any]:
        """Validates a body, and returns its fields as the arguments for a service. Raises `ValidationError`."""
        return dict(cls._validator().run_validation(data))

    @classmethod
    @cache
    def _validator(cls) -> "RequestBody":
        """One instance is reused, because creating one copies every field, and `run_validation` stores no state."""
        return cls()


class IdField(serializers.RegexField):
    """An integer primary key, such as a user's id, as a string. A longer number would overflow the database."""

    def __init__(self, **options: Any) -> None:
        super().__init__(r"^[0-9]{1,18}$", **options)


class Pagination(CursorPagination):
    """Answers `{"results", "next"}`, oldest first. With a cursor, the last page is as fast as the first."""

    page_size = 100
    ordering: str | tuple[str, ...] = "pk"

    def paginate_queryset(self, queryset: Any, request: Request, view: APIView | None = None) -> list[Any] | None:
        try:
            return super().paginate_queryset(queryset, request, view)
        except (ValueError, ValidationError):  # DRF does not check that a cursor's position has the column's type
            if self.cursor is None:
                raise
            raise NotFound from None

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.get_next_link()})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        following = {"type": ["string", "null"], "description": "The URL of the next page."}
        fields = {"results": {**schema, "description": "One page."}, "next": following}
        return {"type": "object", "properties": fields, "required": list(fields)}


@dataclass(frozen=True)
class PageOf:
    """Tells `extend_schema` that a response is a page of `item`, which is a serializer or a `TypedDict`."""

    item: type


def paged(request: Request, rows: QuerySet[Any], show: Callable[[list[Any]], object], *by: str) -> Response:
    """Answers with the requested page of `rows`, ordered by the fields `by`. `show` serializes the page's rows."""
    pages = Pagination()
    pages.ordering = by or "pk"
    return pages.get_paginated_response(show(pages.paginate_queryset(rows, request) or []))


def schema_ref(component: str) -> dict[str, Any]:
    return {"$ref": f"#/components/schemas/{component}"}


def with_schema(component: str) -> Meta:
    """Annotates a `TypedDict` field whose schema is a named component, built from a serializer or from the games."""
    return Meta(extra_json_schema=schema_ref(component))


def one_of(values: Iterable[str]) -> Meta:
    """Annotates a `TypedDict` field with its allowed values."""
    return Meta(extra_json_schema={"enum": list(values)})


def with_description(text: str) -> Meta:
    """Annotates a `TypedDict` field with its description."""
    return Meta(description=text)


def help_texts(**by_field: str) -> dict[str, dict[str, Any]]:
    """A `ModelSerializer`'s `extra_kwargs` that describe the fields which it takes from the model."""
    return {name: {"help_text": text} for name, text in by_field.items()}


Time: TypeAlias = Annotated[datetime, Meta(tz=True)]
UserJSON: TypeAlias = Annotated[dict[str, Any], with_schema("User")]
NoNextPage: TypeAlias = Annotated[None, with_description("Always null.")]


def route(summary: str, request: Any, response: Any, *, status: int = 200, **more: Any) -> Callable[[_View], _View]:
    """A short `extend_schema` for a route with one kind of response. Pass None where there is no body."""
    return extend_schema(summary=summary, request=request, responses={status if response else 204: response}, **more)
