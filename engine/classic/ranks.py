"""The order of the cards. Suits never matter in classic, so most of the game works on ranks alone."""

from collections.abc import Iterable
from typing import Final

from engine.cards import Card, Cards, pack_of, rank_of

Rank = int
"""A position in `NAMES`: 0 is the three, 14 the big joker."""
Ranks = tuple[Rank, ...]
Tally = tuple[int, ...]
"""How many cards there are of each rank."""

NAMES: Final = "3456789TJQKA2XD"
JACK, ACE, TWO, SMALL, BIG = (NAMES.index(name) for name in "JA2XD")

_HIGH_TO_LOW: Final = sorted(pack_of(NAMES[:SMALL]), key=lambda card: -NAMES.index(rank_of(card)))
_PLACE: Final = {card: place for place, card in enumerate(_HIGH_TO_LOW)}
_RANK: Final = {card: NAMES.index(rank_of(card)) for card in _HIGH_TO_LOW}


def ranks_of(cards: Iterable[Card]) -> Ranks:
    return tuple(map(_RANK.__getitem__, cards))


def tally_of(cards: Iterable[Card]) -> Tally:
    counts = [0] * len(NAMES)
    for card in cards:
        counts[_RANK[card]] += 1
    return tuple(counts)


def less(tally: Tally, ranks: Ranks) -> Tally:
    counts = list(tally)
    for rank in ranks:
        counts[rank] -= 1
    return tuple(counts)


def high_to_low(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=_PLACE.__getitem__))


def pick(hand: Cards, ranks: Ranks) -> Cards:
    """A card of `hand` for each of `ranks`, in that order."""
    cards, held = [], list(map(_RANK.__getitem__, hand))
    for rank in ranks:
        place = held.index(rank)
        cards.append(hand[place])
        held[place] = -1  # taken
    return tuple(cards)
