"""What the signals read, and what they answer."""

import math
from collections.abc import Iterator
from typing import NamedTuple


class Player(NamedTuple):
    user: int
    is_landlord: bool
    score: int


class PlayedHand(NamedTuple):
    table: str
    mode: str  # the game and its variant
    matched_at: float | None  # in seconds, where quick match chose the company
    players: tuple[Player, ...]  # people only

    def opponents(self) -> Iterator[tuple[Player, Player]]:
        """Each farmer, with the landlord."""
        for landlord in self.players:
            if landlord.is_landlord:
                yield from ((farmer, landlord) for farmer in self.players if not farmer.is_landlord)


class Sign(NamedTuple):
    first: int  # who loses, if one does
    second: int
    sample: int  # how many occasions or hands it rests on
    observed: float  # a share, from 0 to 1
    expected: float  # that share, for honest players
    strength: float  # chance gives as much at most once in 10 ** strength


def surprise(sample: int, observed: float, expected: float) -> float:
    """Chernoff's bound on seeing this share of successes, as a `strength`. `expected` is their mean chance."""
    shares = ((observed, expected), (1 - observed, 1 - expected))
    return sample * sum(seen * math.log10(seen / due) for seen, due in shares if seen > 0)
