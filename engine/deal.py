"""The cards as they were dealt."""

from itertools import chain
from typing import Annotated

from msgspec import Meta, Struct

from engine.cards import Cards, same_cards
from engine.errors import Malformed
from engine.shuffle import shuffled


class Deal(Struct, frozen=True, omit_defaults=True):
    """A game may add fields for anything else that is decided at random before the first action."""

    hands: Annotated[tuple[Cards, ...], Meta(description="By seat, the cards that it was dealt.")]
    kitty: Annotated[Cards, Meta(description="The cards left over (底牌).")]
    first: Annotated[int, Meta(description="The seat that bids first.")]


def dealt(pack: Cards, seed: bytes, *, seats: int, hand_size: int) -> tuple[tuple[Cards, ...], Cards]:
    """Shuffle, and take each seat's hand from the top in turn. Return the hands, and the rest as the kitty."""
    cards = shuffled(pack, seed)
    hands = tuple(cards[seat * hand_size : (seat + 1) * hand_size] for seat in range(seats))
    return hands, cards[seats * hand_size :]


def check_deal(deal: Deal, pack: Cards, *, seats: int, hand_size: int) -> None:
    """Raise `Malformed` unless the deal has exactly the cards of `pack`, with the right number in each hand."""
    if [len(hand) for hand in deal.hands] != [hand_size] * seats or not same_cards(
        chain(deal.kitty, *deal.hands), pack
    ):
        raise Malformed("not_the_pack")
    if not 0 <= deal.first < seats:
        raise Malformed("bad_deal", field="first")
