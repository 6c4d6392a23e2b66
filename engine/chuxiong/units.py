"""The order of cards once trump is named, and the *units* that they make: singles, pairs, tractors and dragons.

A unit is its cards from high to low, so its length gives its kind, and its first card gives its height. The functions
that find units, except `dragons_in`, expect cards of one suit in the order of `Order.arranged`.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Final, Literal, get_args

from engine.cards import BIG_JOKER, JOKERS, SMALL_JOKER, SUITS, Card, Cards, rank_of, suit_of, without
from engine.chuxiong.rules import PACK, RANKS

Trump = Literal["s", "h", "c", "d", "none"]
TRUMP_CHOICES: Final[tuple[Trump, ...]] = get_args(Trump)

TRUMPS: Final = "trumps"  # the suit of the jokers, the 2s and the cards of the named suit
SUITS_IN_PLAY: Final = (TRUMPS, *SUITS)

_SIDE_TWO, _TRUMP_TWO, _SMALL_JOKER, _BIG_JOKER = range(RANKS.index("2"), RANKS.index("2") + 4)

UnitKind = Literal["single", "pair", "tractor"]

SINGLE: Final = 1
PAIR: Final = 2
_DRAGON: Final = 8


class Order:
    """Each card's suit and height (`step`) for one trump. Pairs of one suit on consecutive steps make a tractor."""

    def __init__(self, trump: Trump) -> None:
        self.suit: Final = {card: _suit(card, trump) for card in PACK}
        self.step: Final = {card: _step(card, trump) for card in PACK}
        shown = sorted(
            self.suit,
            key=lambda card: (SUITS_IN_PLAY.index(self.suit[card]), -self.step[card], SUITS.find(suit_of(card))),
        )
        self.place: Final = {card: place for place, card in enumerate(shown)}

    def arranged(self, cards: Iterable[Card]) -> Cards:
        """Sort as a hand is shown: trumps, then ♠ ♥ ♣ ♦, each from high to low, and equal 2s in that order of suits."""
        return tuple(sorted(cards, key=self.place.__getitem__))

    def of_suit(self, cards: Iterable[Card], suit: str) -> Cards:
        return tuple([card for card in cards if self.suit[card] == suit])

    def sole_suit(self, cards: Iterable[Card]) -> str | None:
        """The suit of all these cards, or None if they are mixed."""
        suits = {self.suit[card] for card in cards}
        return suits.pop() if len(suits) == 1 else None


def _suit(card: Card, trump: Trump) -> str:
    return TRUMPS if card in JOKERS or rank_of(card) == "2" or suit_of(card) == trump else suit_of(card)


def _step(card: Card, trump: Trump) -> int:
    if card == BIG_JOKER:
        return _BIG_JOKER
    if card == SMALL_JOKER:
        return _SMALL_JOKER
    if rank_of(card) == "2":
        return _TRUMP_TWO if trump in (suit_of(card), "none") else _SIDE_TWO
    return RANKS.index(rank_of(card))


_ORDERS: Final = {trump: Order(trump) for trump in TRUMP_CHOICES}


def order_for(trump: Trump | None) -> Order:
    """Until trump is named, only the jokers and the 2s are known to be trumps."""
    return _ORDERS[trump or "none"]


def kind_of(unit: Cards) -> UnitKind:
    if len(unit) > PAIR:
        return "tractor"
    return "pair" if len(unit) == PAIR else "single"


def height(unit: Cards, order: Order) -> int:
    return order.step[unit[0]]


def pairs_in(cards: Cards) -> list[Cards]:
    return [(card, twin) for card, twin in pairwise(cards) if card == twin]


def units_in(cards: Cards, size: int, order: Order) -> list[Cards]:
    """Every unit of `size` cards, even inside a bigger one, highest first."""
    if size == SINGLE:
        return [(card,) for card in dict.fromkeys(cards)]
    units = pairs = pairs_in(cards)
    for _ in range(size // PAIR - 1):
        units = [unit + pair for unit in units for pair in pairs if _links(unit, pair, order)]
    return units


def tractor_sets(cards: Cards, lengths: Sequence[int], order: Order) -> Iterator[Cards]:
    """The cards of each way to cut out separate tractors of these `lengths`, counted in pairs."""
    if not lengths:
        yield ()
        return
    for tractor in units_in(cards, lengths[0] * PAIR, order):
        for others in tractor_sets(without(cards, tractor), lengths[1:], order):
            yield tractor + others


def has_tractors(cards: Cards, lengths: Sequence[int], order: Order) -> bool:
    return next(tractor_sets(cards, lengths, order), None) is not None


def split(cards: Cards, order: Order) -> tuple[Cards, ...]:
    """Split into the longest possible tractors, then pairs, then singles. Parts of one size go from high to low."""
    parts: list[Cards] = []
    for pair in pairs_in(cards):
        # Equal 2-pairs arrive in ♠ ♥ ♣ ♦ order, so the first of them is the one that links, up and down.
        above = next((index for index, part in enumerate(parts) if _links(part, pair, order)), None)
        if above is None:
            parts.append(pair)
        else:
            parts[above] += pair
    parts.sort(key=len, reverse=True)
    return (*parts, *((card,) for card in cards if cards.count(card) == 1))


def dragons_in(cards: Cards) -> list[Cards]:
    """Each rank of which all eight cards are here, highest first."""
    if len(cards) < _DRAGON:
        return []
    ranks = [rank_of(card) for card in cards]
    whole = [rank for rank in reversed(RANKS) if ranks.count(rank) == _DRAGON]
    return [tuple(card for card in cards if rank_of(card) == rank) for rank in whole]


def is_dragon(cards: Cards) -> bool:
    return len(cards) == _DRAGON and len({rank_of(card) for card in cards}) == 1


def _links(unit: Cards, pair: Cards, order: Order) -> bool:
    return order.step[unit[-1]] - order.step[pair[0]] == 1
