"""Gives each closed set of values one named schema, so that a generated client has one type for it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Final

from drf_spectacular.drainage import warn

from accounts.common.api import schema_ref
from config.openapi.components import Schema, parts_of

# A field, and the name of its set wherever the same values appear. Without a line here, `Friend.status` would be
# `FriendStatus`. A set that several fields share needs a line, so that a new field never renames it.
_NAMES: Final = {
    "BotsRequest.level": "BotLevel",
    "ChuxiongPlayed.callout": "ChuxiongCallout",
    "ChuxiongRow.key": "ChuxiongRowKey",
    "ChuxiongRules.players": "ChuxiongPlayers",
    "ChuxiongView.bid": "ChuxiongSpringBid",
    "ChuxiongView.phase": "ChuxiongPhase",
    "ChuxiongView.spring": "ChuxiongSpring",
    "ChuxiongView.trump": "ChuxiongTrump",
    "ClassicMove.bomb": "ClassicBomb",
    "ClassicMove.shape": "ClassicShape",
    "ClassicOptions.first_bidder": "ClassicFirstBidder",
    "ClassicRaise.value": "ClassicRaiseFactor",
    "ClassicRules.all_pass": "ClassicAllPass",
    "ClassicRules.bidding": "ClassicBidding",
    "ClassicRules.cap": "ClassicCap",
    "ClassicRules.mode": "ClassicMode",
    "ClassicRules.raises": "ClassicRaises",
    "ClassicView.calls": "ClassicWord",
    "ClassicView.phase": "ClassicPhase",
    "Club.admission": "ClubAdmission",
    "Club.role": "ClubRole",
    "HandOutcome.roles": "Role",
    "MatchRequest.game": "GameName",
    "Picture.marks": "PictureMark",
    "ProfileChangeRequest.avatar": "AvatarName",
    "PuzzleRequest.moves": "PuzzleCard",
    "PuzzleRequest.want": "PuzzleWant",
    "PuzzleTheme.code": "PuzzleThemeCode",
    "RandomnessReceipt.receipt": "Receipt",
    "Relation.relation": "RelationKind",
    "Report.reason": "ReportReason",
    "RosterRow.status": "RosterRowStatus",
    "Site.features": "SiteFeature",
    "Snapshot.closure": "TableClosure",
    "Snapshot.status": "TableStatus",
    "Snapshot.visibility": "TableVisibility",
    "Standing.cut_by": "CutTieBreak",
    "TableRequest.visibility": "RoomVisibility",
    "Title.code": "TitleCode",
    "Tournament.final_stage": "TournamentFinalStage",
    "Tournament.format": "TournamentFormat",
    "Tournament.opponents": "TournamentOpponents",
    "Tournament.round_start": "TournamentRoundStart",
    "Tournament.spares": "TournamentSpares",
    "Tournament.status": "TournamentStatus",
    "Tournament.venue": "TournamentVenue",
    "TournamentEntry.status": "EntryStatus",
    "WeChatLoginRequest.app": "WeChatApp",
    "tournaments_export_retrieve.extension": "ExportFormat",
}


def name_enums(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    schemas = result["components"]["schemas"]
    uses: dict[frozenset[object], list[tuple[str, Schema]]] = defaultdict(list)
    for place, field in _fields(result):
        # Only a whole field may be a constant: in a union, openapi-python-client would refuse the other members.
        if len(field.get("enum", ())) == 1:
            (value,) = field["enum"]
            _replace(field, {"type": _type_of(value), "const": value})
        for part in parts_of(field):
            if "enum" in part:
                uses[frozenset(part["enum"]) - {None}].append((place, part))
    for used in uses.values():
        name = _name([place for place, _part in used])
        if name in schemas:
            warn(f"Two schemas are called {name}. Name the enum in {__name__}.")
        values = [value for value in used[0][1]["enum"] if value is not None]
        schemas[name] = {"type": _type_of(values[0]), "enum": values}
        for _place, part in used:
            _replace(part, schema_ref(name))
    result["components"]["schemas"] = dict(sorted(schemas.items()))
    return result


def _fields(result: dict[str, Any]) -> Iterator[tuple[str, Schema]]:
    for name, schema in result["components"]["schemas"].items():
        yield from ((f"{name}.{key}", field) for key, field in schema.get("properties", {}).items())
    for operation in (operation for methods in result["paths"].values() for operation in methods.values()):
        for parameter in operation.get("parameters", ()):
            yield f"{operation['operationId']}.{parameter['name']}", parameter["schema"]


def _name(places: list[str]) -> str:
    if name := next((_NAMES[place] for place in places if place in _NAMES), None):
        return name
    if len(set(places)) > 1:
        warn(f"{', '.join(places)} have the same values. Name them in {__name__}.")
    return "".join(word[0].upper() + word[1:] for word in places[0].replace(".", "_").split("_"))


def _type_of(value: object) -> str:
    return "integer" if isinstance(value, int) else "string"


def _replace(enum: Schema, replacement: Schema) -> None:
    may_be_null = None in enum["enum"] or "null" in enum.get("type", ())
    for key in ("enum", "type", "minLength", "maxLength"):
        enum.pop(key, None)
    enum |= {"anyOf": [dict(replacement), {"type": "null"}]} if may_be_null else replacement
