"""The cards as they were dealt."""

from itertools import chain

from msgspec import Struct

from engine.cards import Cards, same_cards
from engine.errors import Malformed
from engine.shuffle import shuffled


class Deal(Struct, frozen=True, omit_defaults=True):
    """A game extends this with whatever else chance decides before the first action."""

    hands: tuple[Cards, ...]
    kitty: Cards
    first: int


def dealt(pack: Cards, seed: bytes, *, seats: int, hand_size: int) -> tuple[tuple[Cards, ...], Cards]:
    """The hands, cut in seat order from the top of the shuffled pack, and the kitty that is left."""
    cards = shuffled(pack, seed)
    hands = tuple(cards[seat * hand_size : (seat + 1) * hand_size] for seat in range(seats))
    return hands, cards[seats * hand_size :]


def check_deal(deal: Deal, pack: Cards, *, seats: int, hand_size: int) -> None:
    """Refuses a deal that is not exactly `pack`, shared out as the rules say."""
    if [len(hand) for hand in deal.hands] != [hand_size] * seats or not same_cards(
        chain(deal.kitty, *deal.hands), pack
    ):
        raise Malformed("not_the_pack")
    if not 0 <= deal.first < seats:
        raise Malformed("bad_deal", field="first")
