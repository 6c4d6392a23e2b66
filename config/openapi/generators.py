"""Says the same things in the ways that client generators understand."""

import json
from copy import deepcopy
from typing import Any, Final

from accounts.common.api import schema_ref
from config.openapi.components import Schema, name_in, parts_of

_JSON: Final = "application/json"
_MULTIPART: Final = "multipart/form-data"


def suit_generators(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    schemas = result["components"]["schemas"]
    for operation in (operation for methods in result["paths"].values() for operation in methods.values()):
        _separate_uploads(operation.get("requestBody", {}).get("content", {}), schemas)
        for response in operation["responses"].values():
            for media_type, content in response.get("content", {}).items():
                if media_type.startswith("text/"):
                    content["schema"] = {"type": "string"}
    for schema in schemas.values():
        for part in parts_of(schema):
            part.pop("title", None)  # a generator would name a type after it, and a model field's is only a label
            _put_default_in_words(part)
            _refer_directly(part)
        for tag in {"type", "game"} & set(schema.get("required", ())):
            if "const" in (field := schema["properties"][tag]):
                field["default"] = field["const"]  # so that `PassAction()` needs no argument
    return result


def _put_default_in_words(field: Schema) -> None:
    """A Python client would send every default, and so override a preset. A TypeScript one would require the field."""
    default = field.pop("default", None)
    if isinstance(default, bool | int | float | str) and default != "":
        field["description"] = f"{field.get('description', '')} Default: `{json.dumps(default)}`.".strip()


def _refer_directly(field: Schema) -> None:
    """openapi-typescript takes an `allOf` of one union for inheritance, and leaves out the union's tag."""
    if len(field.get("allOf", ())) == 1:
        field |= field.pop("allOf")[0]
    if "$ref" in field:
        field.pop("type", None)


def _separate_uploads(content: dict[str, Schema], schemas: dict[str, Schema]) -> None:
    """A generated client chooses the media type by the body's class, so each needs its own."""
    if not {_JSON, _MULTIPART} <= content.keys():
        return
    name = name_in(content[_JSON]["schema"])
    upload = name.removesuffix("Request") + "Upload"
    if files := [key for key, field in schemas[name]["properties"].items() if field.get("format") == "binary"]:
        schemas[upload] = deepcopy(schemas[name])
        for key in files:
            del schemas[name]["properties"][key]
    if upload in schemas:
        content[_MULTIPART] = {"schema": schema_ref(upload)}
    else:
        del content[_MULTIPART]
