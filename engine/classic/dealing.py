"""The pack of each mode, how it is dealt, and the fixed deals of the lessons."""

from typing import Annotated, Any, Final

from msgspec import Meta

from engine.cards import Cards, pack_of
from engine.classic import wild
from engine.classic.ranks import Tally, tally_of
from engine.classic.rules import SEATS, ClassicRules
from engine.deal import Deal, check_deal, dealt
from engine.errors import Malformed
from engine.shuffle import Dice

KITTY_SIZE: Final = 3
_SWAP_DIRECTIONS: Final = (1, -1)
_FULL_PACK: Final = pack_of("3456789TJQKA2")
_SPEED_PACK: Final = pack_of("6789TJQKA2")
_TALLIES: Final = {len(pack): tally_of(pack) for pack in (_FULL_PACK, _SPEED_PACK)}


class ClassicDeal(Deal, frozen=True, omit_defaults=True):
    swap_direction: Annotated[Any, Meta(description="1 or -1 in swap mode. In other modes, ignore it.")] = None
    wild: Annotated[Any, Meta(description="The wild rank, such as `7`. Without wild cards, ignore it.")] = None


def pack_for(rules: ClassicRules) -> Cards:
    return _SPEED_PACK if rules.mode == "speed" else _FULL_PACK


def tally_for(rules: ClassicRules) -> Tally:
    return _TALLIES[len(pack_for(rules))]


def deal(rules: ClassicRules, seed: bytes, first: int) -> ClassicDeal:
    hands, kitty = dealt(pack_for(rules), seed, seats=SEATS, hand_size=_hand_size(rules))
    direction = _SWAP_DIRECTIONS[Dice(seed, "swap").below(2)] if rules.mode == "swap" else None
    rank = wild.RANKS[Dice(seed, "wild").below(len(wild.RANKS))] if rules.wild else None
    return ClassicDeal(hands, kitty, first, direction, rank)


def check(rules: ClassicRules, deal: ClassicDeal) -> None:
    check_deal(deal, pack_for(rules), seats=SEATS, hand_size=_hand_size(rules))
    if rules.mode == "swap" and not (type(deal.swap_direction) is int and deal.swap_direction in _SWAP_DIRECTIONS):
        raise Malformed("bad_deal", field="swap_direction")
    if rules.wild and deal.wild not in wild.RANKS:
        raise Malformed("bad_deal", field="wild")


def _hand_size(rules: ClassicRules) -> int:
    return (len(pack_for(rules)) - KITTY_SIZE) // SEATS


def _lesson(*hands: str, kitty: str, wild_rank: str | None = None) -> ClassicDeal:
    return ClassicDeal(tuple(tuple(hand.split()) for hand in hands), tuple(kitty.split()), first=0, wild=wild_rank)


# The deals of the guided hands. Their notes are in tables/static/tables/games/classic/lesson.js.
# The first has a chain, a trio, a pair, a bomb and the rocket. If the learner passes, the next seat bids.
LESSON: Final = _lesson(
    "D X 2s Ks Kh Kc Kd Js Jh 9c 8s 8h 8d 6d 5c 4h 3s",
    "2h 2c 2d As Ad Qh Qd Th Tc 8c 7c 6s 6c 5h 4d 3c 3d",
    "Ac Qs Qc Jc Jd Ts Td 9s 9h 9d 7h 7d 6h 5s 5d 4s 3h",
    kitty="Ah 7s 4c",
)
PRESET_LESSONS: Final = {
    # The next seat is strong enough to rob and to raise, so the learner has the last word.
    "happy": _lesson(
        "D X 2s Ks Kh Kd Qs Qh Ts 9h 8c 7d 6s 5h 4c 4h 3d",
        "2h 2c 2d Ah Ac Ad Jc Th Td 9s 9c 8d 7h 6d 5d 4s 3h",
        "Kc Qc Jh Jd Tc 9d 8s 8h 7s 7c 6h 6c 5s 5c 4d 3s 3c",
        kitty="As Qd Js",
    ),
    # Three wild cards: for a chain with two readings, a pair with one, and a soft bomb.
    "wild": _lesson(
        "D 2s 2h As Ah Ad Ks Qs Qh Jc Jd 9s 9h 7s 6d 5c 4h",
        "X 2c 2d Kc Js Td 9d 8h 8d 7c 6c 5h 5d 4s 4c 4d 3c",
        "Ac Kh Kd Qc Jh Ts Th Tc 8s 8c 7h 7d 6s 6h 5s 3h 3d",
        kitty="Qd 9c 3s",
        wild_rank="9",
    ),
}
