"""The pack of each mode, and how it is shared out."""

from typing import Any, Final

from engine.cards import Cards, pack_of
from engine.classic.rules import SEATS, ClassicRules
from engine.deal import Deal, check_deal, dealt
from engine.refusal import Malformed
from engine.shuffle import Dice

KITTY_SIZE: Final = 3
_SWAP_DIRECTIONS: Final = (1, -1)
_FULL_PACK: Final = pack_of("3456789TJQKA2")
_SPEED_PACK: Final = pack_of("6789TJQKA2")


class ClassicDeal(Deal, frozen=True, omit_defaults=True):
    swap_direction: Any = None  # a record may hold anything here unless its mode is swap


def pack_for(rules: ClassicRules) -> Cards:
    return _SPEED_PACK if rules.mode == "speed" else _FULL_PACK


def deal(rules: ClassicRules, seed: bytes, first: int) -> ClassicDeal:
    hands, kitty = dealt(pack_for(rules), seed, seats=SEATS, hand_size=_hand_size(rules))
    if rules.mode != "swap":
        return ClassicDeal(hands, kitty, first)
    return ClassicDeal(hands, kitty, first, _SWAP_DIRECTIONS[Dice(seed, "swap").below(2)])


def check(rules: ClassicRules, deal: ClassicDeal) -> None:
    check_deal(deal, pack_for(rules), seats=SEATS, hand_size=_hand_size(rules))
    if rules.mode == "swap" and not (type(deal.swap_direction) is int and deal.swap_direction in _SWAP_DIRECTIONS):
        raise Malformed("bad_deal", field="swap_direction")


def _hand_size(rules: ClassicRules) -> int:
    return (len(pack_for(rules)) - KITTY_SIZE) // SEATS
