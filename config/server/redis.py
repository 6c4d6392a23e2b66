"""The cache in Redis. While Redis is away, a request makes do with its process's memory; all else gets the error."""

import logging
import time
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache, cached_property, partial
from typing import Any, Final

from asgiref.sync import iscoroutinefunction
from channels_redis.pubsub import RedisPubSubChannelLayer
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from django.http import HttpRequest
from django.utils.decorators import sync_and_async_middleware
from redis import Redis, RedisError

from tables.sockets.heartbeat import heart

_RETRY_SECONDS: Final = 1
_INCREASE_IF_THERE: Final = "return redis.call('exists', KEYS[1]) == 1 and redis.call('incrby', KEYS[1], ARGV[1])"

_logger = logging.getLogger(__name__)
_in_a_request = ContextVar("in_a_request", default=False)
_stand_in = LocMemCache("while-redis-is-away", {"OPTIONS": {"MAX_ENTRIES": 50_000}})


@sync_and_async_middleware
def outlast_redis(get_response: Callable[[HttpRequest], Any]) -> Callable[[HttpRequest], Any]:
    """Marks what is a request. The pulse and the doctor are not: they use the cache to learn whether Redis is up."""

    def respond(request: HttpRequest) -> Any:
        mark = _in_a_request.set(True)
        try:
            return get_response(request)
        finally:
            _in_a_request.reset(mark)

    async def respond_async(request: HttpRequest) -> Any:
        mark = _in_a_request.set(True)
        try:
            return await get_response(request)
        finally:
            _in_a_request.reset(mark)

    return respond_async if iscoroutinefunction(get_response) else respond


class SharedRedisCache(RedisCache):
    """Under ASGI Django makes a cache object for each request; these all use one pool of connections."""

    @property
    def _cache(self) -> Any:
        client = _client(self._servers[0], **self._options)  # type: ignore[attr-defined]
        return _Forgiving(client) if _in_a_request.get() else client


class _Client(RedisCacheClient):
    away_until = 0.0

    @cached_property
    def _redis(self) -> Redis:
        """Django would build one for each command."""
        return super().get_client(write=True)

    def get_client(self, key: Any = None, *, write: bool = False) -> Redis:
        return self._redis

    def incr(self, key: Any, delta: int) -> Any:
        """In one step. Django takes two, and a counter that expires between them comes back for good."""
        count = self._redis.eval(_INCREASE_IF_THERE, 1, key, str(delta))
        if count is None:
            raise ValueError(f"Key {key!r} not found.")
        return count


class _Forgiving:
    """A client's methods take the same arguments as a cache's, so the stand-in can answer any of them."""

    def __init__(self, client: _Client) -> None:
        self._client = client

    def __getattr__(self, method: str) -> Callable[..., Any]:
        return partial(self._call, method)

    def _call(self, method: str, *arguments: Any) -> Any:
        if time.monotonic() >= self._client.away_until:
            try:
                return getattr(self._client, method)(*arguments)
            except RedisError as error:
                self._client.away_until = time.monotonic() + _RETRY_SECONDS
                _logger.warning("Redis is away, so this process keeps its own cache: %s", type(error).__name__)
        return getattr(_stand_in, method)(*arguments)


@cache
def _client(url: str, **options: Any) -> _Client:
    return _Client([url], **options)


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
