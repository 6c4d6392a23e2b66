"""The cache and the channel layer on Redis.

While Redis is down, HTTP requests fall back on a cache in the process's memory. All other code gets the error.
"""

import logging
import time
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache, cached_property, partial
from typing import Any, Final

from channels_redis.pubsub import RedisPubSubChannelLayer
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from django.http import HttpRequest
from redis import Redis, RedisError

from tables.sockets.heartbeat import heartbeats

_RETRY_SECONDS: Final = 1
_INCREASE_IF_EXISTS: Final = "return redis.call('exists', KEYS[1]) == 1 and redis.call('incrby', KEYS[1], ARGV[1])"
_GROUP_PREFIX: Final = "dizhu__group__"
_PUBLISH_IF_OTHERS_LISTEN: Final = """
    for i = 1, #ARGV, 3 do
        local group, own_listeners, message = ARGV[i], tonumber(ARGV[i + 1]), ARGV[i + 2]
        if redis.call('pubsub', 'numsub', group)[2] > own_listeners then redis.call('publish', group, message) end
    end
"""

_logger = logging.getLogger(__name__)
_in_a_request = ContextVar("in_a_request", default=False)
_fallback_cache = LocMemCache("while-redis-is-away", {"OPTIONS": {"MAX_ENTRIES": 50_000}})


def cache_fallback_middleware(get_response: Callable[[HttpRequest], Any]) -> Callable[[HttpRequest], Any]:
    """Allow the fallback during a request. The pulse and the doctor must not use it: they test whether Redis is up."""

    def respond(request: HttpRequest) -> Any:
        mark = _in_a_request.set(True)
        try:
            return get_response(request)
        finally:
            _in_a_request.reset(mark)

    return respond


class SharedRedisCache(RedisCache):
    """Under ASGI, Django creates a cache object for each request. With this class they share one connection pool."""

    @property
    def _cache(self) -> Any:
        client = _client(self._servers[0], **self._options)  # type: ignore[attr-defined]
        return _WithFallback(client) if _in_a_request.get() else client


class _Client(RedisCacheClient):
    down_until = 0.0

    @cached_property
    def _redis(self) -> Redis:
        """Django would create a new client for each command."""
        return super().get_client(write=True)

    def get_client(self, key: Any = None, *, write: bool = False) -> Redis:
        return self._redis

    def incr(self, key: Any, delta: int) -> Any:
        """Do it atomically. Django uses two commands, and a key that expires between them comes back for ever."""
        count = self._redis.eval(_INCREASE_IF_EXISTS, 1, key, str(delta))
        if count is None:
            raise ValueError(f"Key {key!r} not found.")
        return count


class _WithFallback:
    """Wraps a client. Its methods take the same arguments as a cache's, so any call can go to the fallback cache."""

    def __init__(self, client: _Client) -> None:
        self._client = client

    def __getattr__(self, method: str) -> Callable[..., Any]:
        return partial(self._call, method)

    def _call(self, method: str, *arguments: Any) -> Any:
        if time.monotonic() >= self._client.down_until:
            try:
                return getattr(self._client, method)(*arguments)
            except RedisError as error:
                self._client.down_until = time.monotonic() + _RETRY_SECONDS
                _logger.warning("Redis is away, so this process keeps its own cache: %s", type(error).__name__)
        return getattr(_fallback_cache, method)(*arguments)


@cache
def _client(url: str, **options: Any) -> _Client:
    return _Client([url], **options)


class SharedChannelLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    """Redis pub/sub. `group_send_now` lets a thread publish without creating an event loop and a connection."""

    def __init__(self, url: str) -> None:
        super().__init__(hosts=[url], prefix="dizhu")
        self._publisher = Redis.from_url(url, socket_timeout=2, socket_connect_timeout=2)
        self._joined: set[str] = set()  # groups that this process is surely in

    async def group_add(self, group: str, channel: str) -> None:
        layer = self._get_layer()
        await layer.group_add(group, channel)
        layer._shards[0]._pubsub.connection.register_connect_callback(self._reconnected)  # duplicates are ignored
        self._joined.add(group)

    async def group_discard(self, group: str, channel: str) -> None:
        """Also frees the channel, as ours have one group each. channels_redis does so only if `receive` is cut off."""
        self._joined.discard(group)
        layer = self._get_layer()
        layer.channels.pop(channel, None)
        await layer.group_discard(group, channel)
        await layer._shards[0].unsubscribe(channel)

    def _reconnected(self, _connection: object) -> None:
        """Messages sent while we were disconnected are lost, so have the sockets check their tables now."""
        heartbeats.hurry()

    def group_send_now(self, group: str, message: dict[str, Any]) -> None:
        self._publisher.publish(_GROUP_PREFIX + group, self.serialize(message))

    def send_to_other_processes(self, messages: list[tuple[str, dict[str, Any]]]) -> None:
        """Sends each message to its group, all in one round trip, unless only this process is in that group.

        nginx sends a table's sockets to one process, so we would mostly read back our own messages.
        """
        joined = [group in self._joined for group, _ in messages]
        arguments: list[Any] = []
        for (group, message), has_joined in zip(messages, joined, strict=True):
            arguments += [_GROUP_PREFIX + group, int(has_joined), self.serialize(message)]
        self._publisher.eval(_PUBLISH_IF_OTHERS_LISTEN, 0, *arguments)
        for (group, message), had_joined in zip(messages, joined, strict=True):
            if had_joined and group not in self._joined:  # Redis may have taken another listener for us
                self.group_send_now(group, message)
