"""Each game's types as schemas, such as `ClassicView`, and their unions over all games, such as `View`."""

import json
from typing import Any, Final

import msgspec

from accounts.site.shapes import reference
from engine.catalog import GAMES
from engine.game import AnyGame

_PARTS: Final = {
    "Rules": "How a deal is played and scored. A request may leave out all but `game`; an answer has every rule.",
    "Options": "What belongs to a table and leaves no trace in a record.",
    "Deal": "The cards as they were dealt.",
    "View": "What one seat, or a spectator, may know of the hand.",
    "Action": "What a seat does.",
}


def add_games(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    schemas = result["components"]["schemas"]
    for game in GAMES.values():
        schemas.update(_schemas_of(game))
    for part, description in _PARTS.items():
        members = [reference(_prefix(game) + part) for game in GAMES.values()]
        schemas[part] = {"description": description, "anyOf": members}
    seat = {"type": "object", "properties": {"seat": {"type": "integer"}}, "required": ["seat"]}
    schemas["RecordedAction"] = {"allOf": [reference("Action"), seat]}
    house_rules = {name: _house_rules_of(game) for name, game in GAMES.items()}
    schemas["HouseRules"] = {"type": "object", "description": "By game.", "properties": house_rules}
    result["components"]["schemas"] = dict(sorted(schemas.items()))
    return result


def _prefix(game: AnyGame) -> str:
    return game.name.title().replace("_", "")


def _house_rules_of(game: AnyGame) -> dict[str, Any]:
    parts = {"rules": reference(_prefix(game) + "Rules"), "options": reference(_prefix(game) + "Options")}
    return {"type": "object", "properties": parts, "required": list(parts)}


def _schemas_of(game: AnyGame) -> dict[str, Any]:
    """Every name gets the game's in front, and only once: two games may each have a `Bid`."""
    prefix = _prefix(game)
    types = [game.rules_type, game.options_type, game.deal_type, game.view_type, game.action_type]
    roots, named = msgspec.json.schema_components(types, ref_template=reference(prefix + "{name}")["$ref"])
    schemas = {prefix + part: root for part, root in zip(_PARTS, roots, strict=True)}
    for name, schema in named.items():
        full_name = prefix + name.removeprefix(prefix)
        schemas[full_name] = {**schema, "title": full_name}
    renamed: dict[str, Any] = json.loads(json.dumps(schemas).replace(f"/{prefix}{prefix}", f"/{prefix}"))
    return renamed
