"""How routes and their errors become the OpenAPI schema."""

import re
from dataclasses import is_dataclass
from typing import Any, Final, is_typeddict

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ComponentIdentity, ResolvedComponent, is_list_serializer
from drf_spectacular.utils import Direction, OpenApiParameter

from accounts import idempotency
from accounts.common.api import PageOf, Pagination, schema_ref
from config.openapi.components import Schema, components_of, name_in, require_all

_IDEMPOTENCY_KEY: Final = OpenApiParameter(
    idempotency.HEADER,
    {"type": "string", "minLength": idempotency.MIN_ANONYMOUS_KEY, "maxLength": idempotency.MAX_KEY},
    OpenApiParameter.HEADER,
    description="A new random UUID. The same request with the same key gets the first answer, and does nothing more.",
)

_ERROR: Final = {
    "type": "object",
    "properties": {
        "code": {"type": "string", "description": "Stable; docs/api.md lists them all. New ones may appear."},
        "message": {"type": "string", "description": "For a person, in their language."},
        "fields": {
            "type": "object",
            "additionalProperties": {"type": "array", "items": {"type": "string"}},
            "description": "Messages by field, where particular values are at fault.",
        },
    },
    "required": ["code", "message"],
}
_ERROR_STATUSES: Final = {
    "400": "A value is wrong, or the rules forbid it.",
    "401": "The token is missing or has ended.",
    "403": "The caller may not do this.",
    "404": "There is no such thing.",
    "409": "The request is sound, but things have moved on.",
    "413": "The body is too large.",
    "415": "The body is not JSON.",
    "429": "Too many requests or attempts.",
}
_ONLY_WITH_A_BODY: Final = {"413", "415"}
_RETRY_AFTER: Final = {"description": "Seconds to wait.", "schema": {"type": "integer"}}

# By the parameter's name; a plain `id` goes by the collection before it.
_PATH_PARAMETERS: Final = {
    "announcements": "The announcement's id.",
    "apart": "The group's id.",
    "applications": "The applicant's user id.",
    "club_id": "The club's id.",
    "deal_number": "The hand's `deal_number`: from 1, counting redeals.",
    "game_name": "A `name` from `games/`.",
    "key": "The score sheet's secret `key`.",
    "members": "The member's user id.",
    "number": "The round's number, from 1.",
    "puzzle_id": "The puzzle's id.",
    "table_id": "The table's id.",
    "tables": "The table's id.",
    "teams": "The team's id.",
    "token_id": "An `id` from `me/tokens/`.",
    "tournament_id": "The tournament's id.",
    "tournaments": "The tournament's id.",
    "user_id": "The user's id.",
}


class _Bearer(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "accounts.api.authentication.BearerAuthentication"
    name: str = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, Any]:
        return {"type": "http", "scheme": "bearer"}


class _OptionalBearer(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    """This takes the same token as `_Bearer`, so it defines no scheme of its own."""

    target_class = "accounts.api.authentication.OptionalAuthentication"
    name = []

    def get_security_requirement(self, auto_schema: AutoSchema) -> dict[str, list[Any]]:
        return {_Bearer.name: []}

    def get_security_definition(self, auto_schema: AutoSchema) -> list[Any]:
        return []


class OperationSchema(AutoSchema):
    """Describes one route. A response may be a serializer, a `TypedDict`, a dataclass or a `PageOf`."""

    def get_serializer_name(self, serializer: Any, direction: Direction) -> str:
        """Remove the suffix "Request", because drf-spectacular adds it again."""
        name = type(serializer).__name__
        return name.removesuffix("Request") if direction == "request" else name

    def get_operation_id(self) -> str:
        name = re.sub(r"[._]+", "_", super().get_operation_id())
        is_list = self._is_paged() or getattr(self.view, "action", None) == "list"
        return re.sub("retrieve$", "list", name) if is_list else name

    def get_override_parameters(self) -> list[Any]:
        return [] if self.method == "GET" else [_IDEMPOTENCY_KEY]

    def _resolve_path_parameters(self, variables: Any) -> list[Schema]:
        parameters: list[Schema] = super()._resolve_path_parameters(variables)  # type: ignore[no-untyped-call]
        collection = self.path.partition("/{id}")[0].rpartition("/")[2]
        for parameter in parameters:
            name = collection if parameter["name"] == "id" else parameter["name"]
            parameter["description"] = _PATH_PARAMETERS.get(name, "")
        return parameters

    def _is_paged(self) -> bool:
        responses = self.get_response_serializers()
        return isinstance(responses, dict) and any(isinstance(response, PageOf) for response in responses.values())

    def _is_list_view(self, serializer: Any = None) -> bool:
        """A view without a paginator returns exactly what it declares, even if its action is called `list`."""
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
            item = self._ref(serializer.item)
            page = Pagination().get_paginated_response_schema({"type": "array", "items": item})
            serializer = self._register(f"{name_in(item)}Page", page)
        elif _is_typed(serializer):
            serializer = self._ref(serializer)
        return super()._get_response_for_code(serializer, status_code, media_types, direction)  # type: ignore[no-untyped-call]

    def _ref(self, shape: Any) -> dict[str, Any]:
        if not _is_typed(shape):
            return self.resolve_serializer(shape, "response").ref
        (root,), named = components_of([shape])
        for name, schema in named.items():
            require_all(schema)
            self._register(name, schema)
        return root

    def _register(self, name: str, schema: Schema) -> Schema:
        # With the schema as its identity, two different types of one name cause a warning.
        identity = ComponentIdentity(schema)  # type: ignore[no-untyped-call]
        self.registry.register_on_missing(ResolvedComponent(name, ResolvedComponent.SCHEMA, schema, identity))  # type: ignore[no-untyped-call]
        return schema_ref(name)


def _is_typed(shape: object) -> bool:
    return is_typeddict(shape) or is_dataclass(shape)


def add_errors(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Add the error responses to every route. They all have the same form."""
    content = {"application/json": {"schema": schema_ref("Error")}}
    responses: dict[str, Any] = {
        status: {"description": text, "content": content} for status, text in _ERROR_STATUSES.items()
    }
    responses["429"]["headers"] = {"Retry-After": _RETRY_AFTER}
    result["components"]["schemas"]["Error"] = _ERROR
    result["components"]["responses"] = {f"Error{status}": response for status, response in responses.items()}
    for methods in result["paths"].values():
        for operation in methods.values():
            for status in _ERROR_STATUSES:
                if "requestBody" in operation or status not in _ONLY_WITH_A_BODY:
                    operation["responses"].setdefault(status, {"$ref": f"#/components/responses/Error{status}"})
    return result
