"""For describing routes, and their answers as `TypedDict`s. `config.openapi` turns these into schemas."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Annotated, Any, TypeAlias, TypeVar

from drf_spectacular.utils import extend_schema
from msgspec import Meta

F = TypeVar("F", bound=Callable[..., Any])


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
