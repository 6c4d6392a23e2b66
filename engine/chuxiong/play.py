"""Playing cards to tricks, and deciding when the hand is over."""

from msgspec.structs import replace

from engine.cards import Cards, without
from engine.chuxiong import tricks
from engine.chuxiong.following import check_follow
from engine.chuxiong.state import Phase, State
from engine.chuxiong.tricks import Trick, read_lead, won_all
from engine.chuxiong.units import Order
from engine.errors import IllegalAction


def check_play(cards: Cards, hand: Cards, trick: Trick | None, order: Order) -> None:
    """A throw is legal even if it is going to fail."""
    if not cards:
        raise IllegalAction("no_cards")
    without(hand, cards)
    if trick is None:
        read_lead(cards, order)
    else:
        check_follow(cards, hand, trick.lead, order)


def play(state: State, cards: Cards) -> State:
    if state.trick is None:
        return _lead(state, cards)
    return _lay_down(state, tricks.followed(state.trick, state.actor, cards, state.order))


def _lead(state: State, cards: Cards) -> State:
    lead = read_lead(cards, state.order)
    others = (hand for seat, hand in enumerate(state.hands) if seat != state.actor)
    if failed := tricks.throw_failure(lead, others, state.order):
        lead = read_lead(failed.forced, state.order)
        fine = -failed.fine if state.actor == state.landlord else failed.fine
        state = replace(state, points=state.points + fine)
    return _lay_down(state, tricks.opened(state.actor, lead, state.order, failed))


def _lay_down(state: State, trick: Trick) -> State:
    hands = state.hands_with(without(state.hands[state.actor], trick.plays[-1].cards))
    if len(trick.plays) < state.rules.players:
        return replace(state, hands=hands, trick=trick, actor=(state.actor + 1) % state.rules.players)
    points = state.points + (trick.points if trick.winner == state.landlord else 0)
    state = replace(state, hands=hands, trick=None, tricks=(*state.tricks, trick), actor=trick.winner, points=points)
    return replace(state, phase=_phase_after_trick(state))


def _phase_after_trick(state: State) -> Phase:
    unbeaten = won_all(state.landlord, state.tricks)
    if (state.spring and not unbeaten) or not any(state.hands):
        return "over"
    if not state.spring and isinstance(state.bid, int) and state.points >= state.bid:
        return "spring" if unbeaten else "over"
    return "play"


def play_on(state: State) -> State:
    return replace(state, phase="play", spring="played_on")


def stop(state: State) -> State:
    return replace(state, phase="over")
