"""The cache of a single process."""

import pickle
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.locmem import LocMemCache


class LocalCache(LocMemCache):
    """Django's, made quicker for presence, which writes two keys for each player at each heartbeat."""

    def validate_key(self, key: Any) -> None:
        """Django would check that Memcached could take the key."""

    def set_many(self, data: dict[Any, Any], timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> list[Any]:
        distinct = {id(value): value for value in data.values()}
        pickled = {identity: pickle.dumps(value, self.pickle_protocol) for identity, value in distinct.items()}
        with self._lock:  # type: ignore[attr-defined]
            for key, value in data.items():
                self._set(self.make_key(key, version), pickled[id(value)], timeout)  # type: ignore[attr-defined]
        return []
