"""Chat on a table's socket."""

from contextlib import suppress
from typing import Any

from django.db import Error as DatabaseFailure

from tables.chat import selectors, services
from tables.chat.api.serializers import SayRequest
from tables.chat.sockets import line_for
from tables.sockets.base import in_thread
from tables.sockets.table import TableConsumer


class ChatTableConsumer(TableConsumer):
    """The consumer that serves a table's socket: the core's messages, and chat in both directions."""

    async def answer(self, message: dict[str, Any]) -> None:
        if message.get("type") == "chat":
            await in_thread(self._say, SayRequest.parse(message))
            await self.send_json({"type": "ack", "id": message.get("id")})
        else:
            await super().answer(message)

    async def line_said(self, event: dict[str, Any]) -> None:
        """Handles the channel layer's `line.said` event."""
        with suppress(DatabaseFailure):  # keep the socket open: the client can still get the line from the history
            if line := await line_for(self.user.pk, self.table_id, event["line"]):
                await self.send_json({"type": "chat", "line": line})

    def _say(self, fields: dict[str, Any]) -> None:
        services.say(selectors.at_table(self.table_id, self.user), **fields)
