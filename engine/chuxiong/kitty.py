"""Between the auction and the first lead: the landlord names trump, takes the kitty and buries."""

from msgspec.structs import replace

from engine.cards import Cards, without
from engine.chuxiong.order import Trump, order_for
from engine.chuxiong.rules import ChuxiongRules
from engine.chuxiong.state import State
from engine.refusal import Refusal


def name_trump(state: State, trump: Trump) -> State:
    state = replace(state, trump=trump, hands=tuple(order_for(trump).arranged(hand) for hand in state.hands))
    return replace(state, phase="kitty") if state.spring == "bid" else take(state)


def take(state: State) -> State:
    hand = state.order.arranged(state.hands[state.actor] + state.deal.kitty)
    return replace(state, phase="bury", kitty="taken", hands=state.hands_with(hand))


def leave(state: State) -> State:
    return replace(state, phase="play", kitty="left")


def check_burial(cards: Cards, hand: Cards, rules: ChuxiongRules) -> None:
    if len(cards) != rules.kitty_size:
        raise Refusal("wrong_card_count", count=rules.kitty_size)
    without(hand, cards)


def bury(state: State, cards: Cards) -> State:
    hand = without(state.hands[state.actor], cards)
    return replace(state, phase="play", buried=state.order.arranged(cards), hands=state.hands_with(hand))
