"""Tools for the named schemas that the OpenAPI and the AsyncAPI documents share."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

import msgspec

from accounts.common.api import schema_ref

Schema: TypeAlias = dict[str, Any]


def components_of(types: Iterable[object], prefix: str = "") -> tuple[tuple[Schema, ...], dict[str, Schema]]:
    """The schema of each type, and by name those that they refer to. Each name starts with `prefix`, exactly once."""
    roots, named = msgspec.json.schema_components(types, ref_template="{name}")
    full_names = {name: prefix + name.removeprefix(prefix) for name in named}
    for schema in (*roots, *named.values()):
        for part in parts_of(schema):
            if part.get("$ref") in full_names:
                part |= schema_ref(full_names[part["$ref"]])
            if tags := part.get("discriminator"):
                tags["mapping"] = {tag: schema_ref(full_names[name])["$ref"] for tag, name in tags["mapping"].items()}
    return roots, {full_names[name]: schema for name, schema in named.items()}


def parts_of(schema: Schema) -> Iterator[Schema]:
    """The schema and all that are written inside it. The caller may change each one in place."""
    yield schema
    inside = [*schema.get("properties", {}).values(), *schema.get("anyOf", ()), *schema.get("oneOf", ())]
    for part in (*inside, *schema.get("allOf", ()), schema.get("items"), schema.get("additionalProperties")):
        if isinstance(part, dict):
            yield from parts_of(part)


def name_in(reference: Schema) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def tagged_union(field: str, names: Mapping[str, str], description: str) -> Schema:
    """A union whose `field` tells its members apart. `names` has the component for each value of that field."""
    mapping = {tag: schema_ref(name)["$ref"] for tag, name in names.items()}
    return {
        "description": description,
        "oneOf": [schema_ref(name) for name in names.values()],
        "discriminator": {"propertyName": field, "mapping": mapping},
    }


def with_fields(schema: Schema, **fields: Schema) -> Schema:
    """A copy of an object's schema with more required fields. Generators handle that better than `allOf`."""
    more = {"properties": fields | schema["properties"], "required": [*fields, *schema.get("required", ())]}
    copy: Schema = msgspec.to_builtins(schema | more)
    return copy


def require_all(answer: Schema) -> None:
    """msgspec takes a field with a default to be optional, but the server always sends it."""
    for name, field in answer.get("properties", {}).items():
        if "default" in field:
            del field["default"]
            answer["required"].append(name)
