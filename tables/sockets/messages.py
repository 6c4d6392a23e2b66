"""What the server sends on a socket. A feature's own messages are with its serializers.

`config.openapi.sockets` lists them all. Snapshots and heartbeats are written straight as bytes, for speed.
"""

from typing import Annotated, Literal, NotRequired, TypeAlias, TypedDict

from accounts.common.api import one_of, with_description
from tables.api.answers import Snapshot
from tables.live.seeds import Receipt

_RequestId: TypeAlias = Annotated[str | int | None, with_description("The `id` of your message, if it had one.")]


class SnapshotMessage(Snapshot):
    """The table, on connecting and after each change. Versions may be skipped."""

    type: Literal["snapshot"]


class AckMessage(TypedDict):
    """Your message was accepted. The snapshot that it led to came first."""

    type: Literal["ack"]
    id: _RequestId
    receipt: NotRequired[Annotated[str, one_of(Receipt), with_description("What became of your `randomness`.")]]


class ErrorMessage(TypedDict):
    """Your message was refused, or the socket is about to close."""

    type: Literal["error"]
    id: _RequestId
    code: Annotated[str, with_description("Stable; docs/api.md lists them all. New ones may appear.")]
    message: Annotated[str, with_description("For a person, in the socket's language.")]
    fields: NotRequired[
        Annotated[dict[str, list[str]], with_description("Messages by field, where some are at fault.")]
    ]


class HeartbeatMessage(TypedDict):
    """Every 10 s, and in answer to a `ping`."""

    type: Literal["heartbeat"]
    version: NotRequired[Annotated[int, with_description("On a table's socket: that of the latest snapshot.")]]


class CallingEvent(TypedDict):
    name: Annotated[str, with_description("The tournament's name.")]
    url: Annotated[str, with_description("The path of its page.")]


class TableReadyMessage(TypedDict):
    """A table of yours is in play. One connection names each table once."""

    type: Literal["table_ready"]
    table: Annotated[str, with_description("The table's id.")]
    event: Annotated[CallingEvent | None, with_description("The tournament that runs the table, if one does.")]


class RoomWaitingMessage(TypedDict):
    """With `?page`: somebody is ready in a room where you sit."""

    type: Literal["room_waiting"]
    table: Annotated[str, with_description("The room's id.")]
