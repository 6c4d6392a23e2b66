"""The baseline: Daphne and a stock Channels consumer, echoing each message to a table's sockets with no database.

It uses our channel layer, because the stock in-memory one slows down with every open socket. HTTP gets a bare 204.
"""

import sys

from channels.generic.websocket import AsyncJsonWebsocketConsumer
from channels.routing import ProtocolTypeRouter
from daphne.server import Server
from django.conf import settings


class Echo(AsyncJsonWebsocketConsumer):
    async def connect(self):
        self.table = self.scope["path"].split("/")[-2]
        await self.channel_layer.group_add(self.table, self.channel_name)
        await self.accept()
        await self.send_json({"type": "snapshot", "version": 0})

    async def receive_json(self, content):
        await self.channel_layer.group_send(self.table, {"type": "echo", "content": content})

    async def echo(self, event):
        await self.send_json(event["content"])


async def no_content(scope, receive, send):
    await send({"type": "http.response.start", "status": 204})
    await send({"type": "http.response.body"})


if __name__ == "__main__":
    settings.configure(CHANNEL_LAYERS={"default": {"BACKEND": "config.server.local_layer.ThreadSafeChannelLayer"}})

    def announce():
        print(f"The echo is ready at ws://127.0.0.1:{server.listening_addresses[0][1]}/", flush=True)

    endpoint = f"tcp:port={sys.argv[-1]}:interface=127.0.0.1:backlog=1024"
    application = ProtocolTypeRouter({"http": no_content, "websocket": Echo.as_asgi()})
    server = Server(application, endpoints=[endpoint], ready_callable=announce)
    server.run()
