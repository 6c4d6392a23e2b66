"""The sockets' messages: their schemas, which generated clients get too, and the AsyncAPI document."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Final, get_args, get_type_hints

from accounts.common.api import RequestBody, schema_ref
from config.openapi.components import Schema, components_of, name_in, parts_of, tagged_union, with_fields
from tables.api.serializers import ActionRequest, NextHandRequest, RandomnessRequest
from tables.chat.api.serializers import ChatMessage, SayRequest
from tables.people.api.serializers import FriendRequestMessage, InvitationDeclinedMessage, InvitationMessage
from tables.ratings.api.serializers import HandRatedMessage
from tables.sockets import messages

_INTRODUCTION: Final = """\
Each message is one JSON object in a text frame, and its `type` says which. Ignore a type or a field that you do not \
know. Reconnect after 25 s of silence. The close codes are in `docs/api.md`, with the source.
"""
_ID: Final = {"type": "string", "description": "Any text. The `ack` or the `error` repeats it."}


@dataclass(frozen=True)
class _Request:
    """A client's message. Its fields are those of `body`, which the socket shares with a route."""

    tag: str
    name: str
    description: str
    body: type[RequestBody] | None = None


@dataclass(frozen=True)
class _Socket:
    address: str
    description: str
    from_client: tuple[_Request, ...]
    from_server: tuple[type, ...]
    flags: Mapping[str, str]  # of the query, with what each does


_PING: Final = _Request("ping", "PingMessage", "Asks for a `heartbeat`.")
_CALLS: Final = (
    messages.TableReadyMessage,
    messages.RoomWaitingMessage,
    FriendRequestMessage,
    InvitationMessage,
    InvitationDeclinedMessage,
)
SOCKETS: Final = {
    "table": _Socket(
        "/ws/v1/tables/{table_id}/",
        "One table, for its players and spectators.",
        from_client=(
            _Request("action", "ActionMessage", "Makes a move.", ActionRequest),
            _Request("chat", "SayMessage", "Says a line.", SayRequest),
            _Request("next_hand", "NextHandMessage", "Asks for the next hand at once.", NextHandRequest),
            _Request("randomness", "RandomnessMessage", "Adds to the next shuffle.", RandomnessRequest),
            _PING,
        ),
        from_server=(
            messages.SnapshotMessage,
            messages.AckMessage,
            messages.ErrorMessage,
            messages.HeartbeatMessage,
            ChatMessage,
            HandRatedMessage,
            *_CALLS,
        ),
        flags={"page": "For the site's pages. It adds `hand_rated` and your own socket's news, and empties histories."},
    ),
    "user": _Socket(
        "/ws/v1/me/",
        "Your own socket, which tells you when a table of yours starts.",
        from_client=(_PING,),
        from_server=(messages.HeartbeatMessage, messages.ErrorMessage, *_CALLS),
        flags={"friends": "Adds friend requests and invitations.", "page": "Adds those, and `room_waiting`."},
    ),
}


def add_messages(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Adds each message to the OpenAPI schema, and unions such as `TableServerMessage`."""
    schemas = result["components"]["schemas"]
    for name, socket in SOCKETS.items():
        schemas |= components_of(socket.from_server)[1] | {
            request.name: _schema_of(request, schemas) for request in socket.from_client
        }
        by_sender = {
            "Client": {request.tag: request.name for request in socket.from_client},
            "Server": {get_args(get_type_hints(kind)["type"])[0]: kind.__name__ for kind in socket.from_server},
        }
        for sender, names in by_sender.items():
            description = f"What the {sender.lower()} sends on `{socket.address}`."
            schemas[f"{name.title()}{sender}Message"] = tagged_union("type", names, description)
            for message in names.values():
                schemas[message]["properties"]["type"]["description"] = "The kind of message."
    return result


def _schema_of(request: _Request, schemas: dict[str, Schema]) -> Schema:
    body = schemas[request.body.__name__] if request.body else {"type": "object", "properties": {}}
    schema: Schema = with_fields(body, type={"enum": [request.tag]}) | {"description": request.description}
    if request.body:
        schema["properties"].setdefault("id", dict(_ID))
    return schema


def asyncapi_from(openapi: dict[str, Any]) -> dict[str, Any]:
    """The AsyncAPI document, with the OpenAPI one's schemas. It describes the server, so `send` is the server's."""
    schemas = openapi["components"]["schemas"]
    channels, operations = {}, {}
    for name, socket in SOCKETS.items():
        channels[name] = _channel(socket)
        received, sent = [each.name for each in socket.from_client], [each.__name__ for each in socket.from_server]
        for action, names in (("receive", received), ("send", sent)):
            operations[f"{name}_{action}"] = {
                "action": action,
                "channel": {"$ref": f"#/channels/{name}"},
                "messages": [{"$ref": f"#/channels/{name}/messages/{message}"} for message in names],
                "security": [{"$ref": f"#/components/securitySchemes/{scheme}"} for scheme in ("token", "ticket")],
            }
    names = sorted({message for channel in channels.values() for message in channel["messages"]})
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "Dizhu's sockets", "version": openapi["info"]["version"], "description": _INTRODUCTION},
        "defaultContentType": "application/json",
        "channels": channels,
        "operations": operations,
        "components": {
            "messages": {
                name: {"summary": schemas[name]["description"], "payload": schema_ref(name)} for name in names
            },
            "schemas": _with_all_they_use(names, schemas),
            "securitySchemes": {
                "token": {"type": "http", "scheme": "bearer"},
                "ticket": {
                    "type": "httpApiKey",
                    "in": "query",
                    "name": "ticket",
                    "description": "From `auth/ticket/`.",
                },
            },
        },
    }


def _channel(socket: _Socket) -> dict[str, Any]:
    names = [*(request.name for request in socket.from_client), *(kind.__name__ for kind in socket.from_server)]
    flags = " ".join(f"`?{flag}`: {effect}" for flag, effect in socket.flags.items())
    channel = {
        "address": socket.address,
        "description": f"{socket.description} {flags}",
        "messages": {name: {"$ref": f"#/components/messages/{name}"} for name in names},
    }
    return channel | ({"parameters": {"table_id": {"description": "The table's id."}}} if "{" in socket.address else {})


def _with_all_they_use(names: Iterable[str], schemas: dict[str, Schema]) -> dict[str, Schema]:
    found: dict[str, Schema] = {}
    wanted = list(names)
    while wanted:
        if (name := wanted.pop()) not in found:
            found[name] = deepcopy(schemas[name])
            for part in parts_of(found[name]):
                part.pop("discriminator", None)  # AsyncAPI's is for inheritance; each member's `const` is enough
                if "$ref" in part:
                    wanted.append(name_in(part))
    return dict(sorted(found.items()))
