"""How one route is described. Beside serializers, a response may be a `TypedDict`, a dataclass or a `PageOf`."""

import re
from dataclasses import is_dataclass
from typing import Any, Final, is_typeddict

import msgspec
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ComponentIdentity, ResolvedComponent, is_list_serializer
from drf_spectacular.utils import Direction, OpenApiParameter

from accounts.site import idempotency
from accounts.site.paging import PageOf, Pages
from accounts.site.shapes import reference

_IDEMPOTENCY_KEY: Final = OpenApiParameter(
    idempotency.HEADER,
    {"type": "string", "minLength": idempotency.MIN_STRANGERS_KEY, "maxLength": idempotency.MAX_KEY},
    OpenApiParameter.HEADER,
    description="A new random UUID. The same request with the same key gets the first answer, and does nothing more.",
)


class _Bearer(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "accounts.api.authentication.BearerAuthentication"
    name: str = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, Any]:
        return {"type": "http", "scheme": "bearer"}


class _OptionalBearer(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    """It takes the same token, and so defines no scheme of its own."""

    target_class = "accounts.api.authentication.OptionalAuthentication"
    name = []

    def get_security_requirement(self, auto_schema: AutoSchema) -> dict[str, list[Any]]:
        return {_Bearer.name: []}

    def get_security_definition(self, auto_schema: AutoSchema) -> list[Any]:
        return []


class Operation(AutoSchema):
    def get_serializer_name(self, serializer: Any, direction: Direction) -> str:
        """The generator adds "Request" itself."""
        name = type(serializer).__name__
        return name.removesuffix("Request") if direction == "request" else name

    def get_operation_id(self) -> str:
        name = re.sub(r"[._]+", "_", super().get_operation_id())
        is_list = self._is_paged() or getattr(self.view, "action", None) == "list"
        return re.sub("retrieve$", "list", name) if is_list else name

    def get_override_parameters(self) -> list[Any]:
        return [] if self.method == "GET" else [_IDEMPOTENCY_KEY]

    def _is_paged(self) -> bool:
        responses = self.get_response_serializers()
        return isinstance(responses, dict) and any(isinstance(response, PageOf) for response in responses.values())

    def _is_list_view(self, serializer: Any = None) -> bool:
        """A view with no paginator of its own sends just what it declares, even if it is called `list`."""
        may_be_wrapped = is_list_serializer(serializer) or hasattr(self.view, "pagination_class")
        return may_be_wrapped and super()._is_list_view(serializer)

    def _get_pagination_parameters(self) -> list[Any]:
        if self._is_paged():
            cursor = {"name": "cursor", "in": OpenApiParameter.QUERY, "schema": {"type": "string"}}
            return [{**cursor, "description": "As it stands in `next`."}]
        return super()._get_pagination_parameters()  # type: ignore[no-untyped-call, no-any-return]

    def _get_response_for_code(
        self, serializer: Any, status_code: str, media_types: Any = None, direction: Direction = "response"
    ) -> Any:
        if isinstance(serializer, PageOf):
            serializer = Pages().get_paginated_response_schema({"type": "array", "items": self._ref(serializer.item)})
        elif _is_typed(serializer):
            serializer = self._ref(serializer)
        return super()._get_response_for_code(serializer, status_code, media_types, direction)  # type: ignore[no-untyped-call]

    def _ref(self, shape: Any) -> dict[str, Any]:
        if not _is_typed(shape):
            return self.resolve_serializer(shape, "response").ref
        (root,), named = msgspec.json.schema_components([shape], ref_template=reference("{name}")["$ref"])
        for name, schema in named.items():
            # With the schema as its identity, two different types of one name draw a warning.
            identity = ComponentIdentity(schema)  # type: ignore[no-untyped-call]
            self.registry.register_on_missing(ResolvedComponent(name, ResolvedComponent.SCHEMA, schema, identity))  # type: ignore[no-untyped-call]
        return root


def _is_typed(shape: object) -> bool:
    return is_typeddict(shape) or is_dataclass(shape)
