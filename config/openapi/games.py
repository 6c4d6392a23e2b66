"""Each game's types in the schema, such as `ClassicView`, and those that cover every game, such as `View`."""

from collections import defaultdict
from collections.abc import Mapping
from copy import deepcopy
from typing import Any, Final

from django.utils import translation

from accounts.common.api import schema_ref
from config.openapi.components import Schema, components_of, name_in, parts_of, require_all, tagged_union, with_fields
from engine.catalog import GAMES
from engine.game import AnyGame
from tables import wording

_RULES: Final = "How a deal is played and scored. A rule that is left out has the preset's value, or else its default."
_OPTIONS: Final = "What belongs to a table and leaves no trace in a record. Send only those of the table's game."
_DEAL: Final = "The cards as they were dealt."
_VIEW: Final = "What one seat, or a spectator, may know of the hand."
_ACTION: Final = "What a seat does."
_SEAT: Final = {"type": "integer", "description": "Who acted."}


def add_games(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    schemas = result["components"]["schemas"]
    for game in GAMES.values():
        schemas |= _schemas_of(game)
    for part, description in (("Rules", _RULES), ("View", _VIEW)):
        schemas[part] = tagged_union("game", {name: _camel(name) + part for name in GAMES}, description)
    for part, description in (("Options", _OPTIONS), ("Deal", _DEAL)):  # no field says whose they are
        schemas[part] = _merge({name: schemas[_camel(name) + part] for name in GAMES}) | {"description": description}
    schemas |= _actions(schemas)
    house_rules = {name: _house_rules_of(name) for name in GAMES}
    schemas["HouseRules"] = {"type": "object", "description": "By game.", "properties": house_rules}
    return result


def _camel(name: str) -> str:
    return name.title().replace("_", "")


def _schemas_of(game: AnyGame) -> dict[str, Schema]:
    """Each name starts with the game's, because two games may each have a type such as `Bid`."""
    prefix = _camel(game.name)
    (action, *_), given = components_of([game.action_type, game.rules_type, game.options_type, game.deal_type], prefix)
    _, shown = components_of([game.view_type], prefix)
    schemas = shown | given
    for name in shown.keys() - given.keys():
        require_all(schemas[name])
        for part in parts_of(schemas[name]):
            if part == action:  # so that a client can send back an action that the view offers
                part.clear()
                part |= schema_ref("Action")
    for schema in schemas.values():
        schema.pop("additionalProperties", None)  # a later version may have more rules
    with translation.override("en"):
        _describe_settings(schemas, prefix + "Rules")
        _describe_settings(schemas, prefix + "Options")
    for name in (prefix + "Rules", prefix + "View"):
        schemas[name]["properties"]["game"]["description"] = "The game."
    kinds = {tag: name_in({"$ref": target}) for tag, target in action["discriminator"]["mapping"].items()}
    for name in kinds.values():
        schemas[name]["properties"]["type"]["description"] = "The kind of action."
    return schemas | {prefix + "Action": tagged_union("type", kinds, f"Each `Action` of `{game.name}`, exactly.")}


def _describe_settings(schemas: dict[str, Schema], name: str, group: str = "") -> None:
    """Rules and options are described in the words of the form for a new room."""
    for key, field in schemas[name]["properties"].items():
        if "$ref" in field:
            field["description"] = schemas[name_in(field)].get("description", "")
            _describe_settings(schemas, name_in(field), f"{group}{key}.")
        else:
            field["description"] = f"{wording.option_label(group + key)}. {wording.option_help(group + key)}".strip()


def _actions(schemas: dict[str, Schema]) -> dict[str, Schema]:
    """A discriminator needs one schema for each `type`, so games that have the same type share one."""
    by_type: dict[str, dict[str, Schema]] = defaultdict(dict)
    for game in GAMES:
        for tag, target in schemas[_camel(game) + "Action"]["discriminator"]["mapping"].items():
            by_type[tag][game] = schemas[name_in({"$ref": target})]
    names = {tag: f"{_camel(tag)}Action" for tag in by_type}
    recorded = {tag: f"Recorded{name}" for tag, name in names.items()}
    return {
        **{names[tag]: _merge(by_game) for tag, by_game in by_type.items()},
        **{recorded[tag]: with_fields(_merge(by_game), seat=_SEAT) for tag, by_game in by_type.items()},
        "Action": tagged_union("type", names, _ACTION),
        "RecordedAction": tagged_union("type", recorded, "An action, with the seat that made it."),
    }


def _merge(by_game: Mapping[str, Schema]) -> Schema:
    """One object that fits what any of these games' objects does."""
    fields: dict[str, dict[str, Schema]] = defaultdict(dict)
    for game, schema in deepcopy(by_game).items():
        for name, field in schema["properties"].items():
            fields[name][game] = field
    return {
        "type": "object",
        "description": _description(by_game),
        "properties": {name: _any_of(each) | {"description": _description(each)} for name, each in fields.items()},
        "required": [name for name in fields if all(name in schema["required"] for schema in by_game.values())],
    }


def _any_of(by_game: Mapping[str, Schema]) -> Schema:
    fields = [{key: value for key, value in field.items() if key != "description"} for field in by_game.values()]
    if all(field == fields[0] for field in fields):
        return fields[0]
    return {"anyOf": [member for field in fields for member in field.get("anyOf", [field])]}


def _description(by_game: Mapping[str, Schema]) -> str:
    """It names the games, unless all of them say the same."""
    texts = {game: schema["description"] for game, schema in by_game.items() if schema.get("description")}
    if len(texts) == len(GAMES) and len(set(texts.values())) == 1:
        return str(next(iter(texts.values())))
    return " ".join(f"`{game}`: {text}" for game, text in texts.items())


def _house_rules_of(game: str) -> Schema:
    parts = {
        "rules": schema_ref(_camel(game) + "Rules") | {"description": "What the club's tables start from."},
        "options": schema_ref(_camel(game) + "Options") | {"description": "Their table options."},
    }
    return {"type": "object", "description": f"For `{game}`.", "properties": parts, "required": list(parts)}
