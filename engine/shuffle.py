"""Shuffling and random numbers from a seed. They use HMAC-SHA256, so a seed gives the same deal on any Python."""

import hmac
import struct
from collections.abc import Iterator
from itertools import count
from typing import Final

from engine.cards import Cards

VERSION: Final = 1
_WORD_RANGE: Final = 2**32


class Dice:
    """An endless stream of uniform random numbers. Each `purpose` gives an independent stream from the same seed."""

    def __init__(self, seed: bytes, purpose: str) -> None:
        self._words = _words(seed, purpose)

    def below(self, limit: int) -> int:
        # Skip the highest few values, which would make low results more likely (modulo bias).
        fair = _WORD_RANGE - _WORD_RANGE % limit
        return next(word for word in self._words if word < fair) % limit


def _words(seed: bytes, purpose: str) -> Iterator[int]:
    for block in count():
        yield from struct.unpack(">8I", hmac.digest(seed, f"{purpose}:{block}".encode(), "sha256"))


def shuffled(pack: Cards, seed: bytes) -> Cards:
    """Fisher-Yates, from the last card down."""
    cards = list(pack)
    dice = Dice(seed, "shuffle")
    for last in range(len(cards) - 1, 0, -1):
        other = dice.below(last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    return tuple(cards)
