from functools import cache
from typing import Any

from django.core.cache.backends.redis import RedisCache, RedisCacheClient


class SharedRedisCache(RedisCache):
    """Under ASGI Django makes a cache object for each request; these all use one pool of connections."""

    @property
    def _cache(self) -> RedisCacheClient:
        return _client(self._servers[0], **self._options)  # type: ignore[attr-defined]


@cache
def _client(url: str, **options: Any) -> RedisCacheClient:
    return RedisCacheClient([url], **options)
