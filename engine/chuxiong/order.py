"""Which suit a card belongs to and how high it stands, once trump is named."""

from collections.abc import Iterable
from typing import Final, Literal, get_args

from engine.cards import BIG_JOKER, JOKERS, SMALL_JOKER, SUITS, Card, Cards, rank_of, suit_of
from engine.chuxiong.rules import PACK, RANKS

Trump = Literal["s", "h", "c", "d", "none"]
TRUMP_CHOICES: Final[tuple[Trump, ...]] = get_args(Trump)

TRUMPS: Final = "trumps"
"""The suit of the jokers, the 2s and the cards of the suit named."""
SUITS_IN_PLAY: Final = (TRUMPS, *SUITS)

_SIDE_TWO, _TRUMP_TWO, _SMALL_JOKER, _BIG_JOKER = range(RANKS.index("2"), RANKS.index("2") + 4)


class Order:
    """Cards of one suit on the same `step` are equal, and pairs on neighbouring steps link."""

    def __init__(self, trump: Trump) -> None:
        self.suit: Final = {card: _suit(card, trump) for card in PACK}
        self.step: Final = {card: _step(card, trump) for card in PACK}
        shown = sorted(
            self.suit,
            key=lambda card: (SUITS_IN_PLAY.index(self.suit[card]), -self.step[card], SUITS.find(suit_of(card))),
        )
        self.place: Final = {card: place for place, card in enumerate(shown)}

    def arranged(self, cards: Iterable[Card]) -> Cards:
        """As a hand is shown: trumps, then ♠ ♥ ♣ ♦, each from high to low, and equal 2s in that order of suits."""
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
