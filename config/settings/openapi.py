"""The settings of drf-spectacular, which generates the OpenAPI schema."""

from typing import Any

_INTRODUCTION = """\
All that a player or an organiser can do on the site.

Get a token from `auth/guest/`, `auth/register/` or `auth/login/`, and send it as `Authorization: Bearer TOKEN`.
Every write can be made by POST. An error is `{"code", "message"}`: the code is stable, and the message follows
`Accept-Language`. Retries, limits and error codes are in `docs/api.md`, with the source. `asyncapi/` describes the
sockets.

A later version may add fields, values of an enum, and members of a union. Ignore a field that you do not know, and give
every switch a default.
"""

SPECTACULAR: dict[str, Any] = {
    "TITLE": "Dizhu",
    "DESCRIPTION": _INTRODUCTION,
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",  # the dialect of JSON Schema that msgspec writes
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enum_id_removal",
        "config.openapi.schema.add_errors",
        "config.openapi.games.add_games",
        "config.openapi.sockets.add_messages",
        "config.openapi.enums.name_enums",
        "config.openapi.generators.suit_generators",
    ],
}
