"""A place in the cache where each process pins up what only its own memory knows."""

import secrets
from typing import Final, Generic, TypeVar

from django.core.cache import cache

POSTING_SECONDS: Final = 3
_LIFETIME_SECONDS: Final = 5 * POSTING_SECONDS
_MOST_PROCESSES: Final = 128

Note = TypeVar("Note")


class Board(Generic[Note]):
    """A cache cannot list its keys, so a process claims one of a fixed row. The note of one that dies lapses."""

    def __init__(self, name: str) -> None:
        self._places = [f"board:{name}:{number}" for number in range(_MOST_PROCESSES)]
        self._author, self._place = secrets.token_hex(8), self._places[0]

    def post(self, note: Note) -> None:
        signed = (self._author, note)
        if cache.get(self._place, [None])[0] == self._author:
            cache.set(self._place, signed, _LIFETIME_SECONDS)
        else:
            claimed = (place for place in self._places if cache.add(place, signed, _LIFETIME_SECONDS))
            self._place = next(claimed, self._place)

    def read(self) -> list[Note]:
        return list(dict(cache.get_many(self._places).values()).values())
