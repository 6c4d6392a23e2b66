from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer
from redis import Redis

from tables.consumers.heartbeat import heart


class SharedChannelLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    """Redis pub/sub, which a thread can also publish to without an event loop and a connection made for the call."""

    def __init__(self, url: str) -> None:
        super().__init__(hosts=[url], prefix="dizhu")
        self._publisher = Redis.from_url(url, socket_timeout=2, socket_connect_timeout=2)

    async def group_add(self, group: str, channel: str) -> None:
        layer = self._get_layer()
        await layer.group_add(group, channel)
        layer._shards[0]._pubsub.connection.register_connect_callback(self._reconnected)  # kept only once

    def _reconnected(self, _connection: object) -> None:
        """Redis keeps nothing for a subscriber that is away."""
        heart.hurry()

    def group_send_now(self, group: str, message: dict[str, Any]) -> None:
        self._publisher.publish(f"dizhu__group__{group}", self.serialize(message))
