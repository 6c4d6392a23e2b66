"""Chat on a table's socket."""

import asyncio
from typing import Any

from django.utils import translation

from tables.chat import selectors, services
from tables.chat.api.serializers import ChatMessage, SayRequest, show_line
from tables.chat.models import Line
from tables.sockets.base import in_thread
from tables.sockets.messages import AckMessage
from tables.sockets.table import TableConsumer


class ChatTableConsumer(TableConsumer):
    """The consumer that serves a table's socket: the core's messages, and chat in both directions."""

    def __init__(self) -> None:
        super().__init__()
        self._saying = asyncio.Lock()  # so that the speaker gets the ack before the line

    async def answer(self, message: dict[str, Any]) -> None:
        if message.get("type") == "chat":
            async with self._saying:
                await in_thread(self._say, SayRequest.parse(message))
                await self.send_json(AckMessage(type="ack", id=message.get("id")))
        else:
            await super().answer(message)

    async def line_said(self, event: dict[str, Any]) -> None:
        """The hub gives the layer's `line.said` event to each socket. The first one loads the line for all."""
        if "delivery" not in event:
            present = list({member.connection.user_id for member in self.hub.members})
            event["delivery"] = await in_thread(_load, event["line"], present)
        line, audience = event["delivery"]
        if self.user.pk in audience:
            async with self._saying:
                with translation.override(self.language):
                    await self.send_json(ChatMessage(type="chat", line=show_line(line)))

    def _say(self, fields: dict[str, Any]) -> None:
        services.say(selectors.at_table(self.table_id, self.user), **fields)


def _load(line_id: int, present: list[int]) -> tuple[Line | None, set[int]]:
    """The line, and the ids of those present who may read it."""
    line = Line.objects.select_related("author", "table").filter(pk=line_id).first()
    return line, selectors.audience(line, present) if line else set()
