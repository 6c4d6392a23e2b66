from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer
from redis import Redis


class SharedChannelLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    """Redis pub/sub, which a thread can also publish to without an event loop and a connection made for the call."""

    def __init__(self, url: str) -> None:
        super().__init__(hosts=[url], prefix="dizhu")
        self._publisher = Redis.from_url(url, socket_timeout=2, socket_connect_timeout=2)

    def group_send_now(self, group: str, message: dict[str, Any]) -> None:
        self._publisher.publish(f"dizhu__group__{group}", self.serialize(message))
