"""Dealing, who bids first, the cards shown at the end, and the fixed deal of the lesson."""

from typing import Final

from engine.chuxiong.rules import PACK, ChuxiongOptions, ChuxiongRules
from engine.chuxiong.state import State
from engine.chuxiong.units import order_for
from engine.deal import Deal, check_deal, dealt
from engine.game import Reveal
from engine.shuffle import Dice

# The learner gets a pair, a tractor in hearts and diamonds to bury and ruff. If they pass, the next seat bids.
_LESSON_HANDS: Final = (
    "D X 2s 2h As As Js Ah Ah Kh Kh Ac Qc Jc Qd Jd",
    "D X 2c 2c Ks Ks Js Jh Jh Th Th Kc Jc Tc Ad Kd",
    "2s 2h 2d Qs Ts Ts Qh Ac Kc Qc Tc Ad Kd Qd Td Td",
)
LESSON: Final = Deal(tuple(tuple(hand.split()) for hand in _LESSON_HANDS), kitty=("2d", "Qs", "Qh", "Jd"), first=0)


def opening_first(rules: ChuxiongRules, options: ChuxiongOptions, host: int, seed: bytes) -> int:
    return Dice(seed, "first").below(rules.players)


def next_first(options: ChuxiongOptions, state: State) -> int:
    """The last landlord."""
    return state.deal.first if state.landlord is None else state.landlord


def deal(rules: ChuxiongRules, seed: bytes, first: int) -> Deal:
    hands, kitty = dealt(PACK, seed, seats=rules.players, hand_size=rules.hand_size)
    return Deal(hands, kitty, first)


def start(rules: ChuxiongRules, deal: Deal) -> State:
    check_deal(deal, PACK, seats=rules.players, hand_size=rules.hand_size)
    hands = tuple(order_for(None).arranged(hand) for hand in deal.hands)
    return State(rules=rules, deal=deal, hands=hands, actor=deal.first)


def reveal(state: State) -> Reveal:
    return Reveal(state.hands, {"kitty": state.order.arranged(state.deal.kitty), "buried": state.buried})
