"""The swap (换三张): each seat secretly chooses three cards, and then all are passed on at the same time."""

from typing import Final

from msgspec.structs import replace

from engine.cards import Cards, without
from engine.classic import bidding
from engine.classic.ranks import high_to_low
from engine.classic.rules import SEATS, seat_after
from engine.classic.state import State, with_seat
from engine.errors import IllegalAction

SIZE: Final = 3


def check(hand: Cards, cards: Cards) -> None:
    if len(cards) != SIZE:
        raise IllegalAction("wrong_card_count", count=SIZE)
    without(hand, cards)


def choose(state: State, seat: int, cards: Cards) -> State:
    waiting = tuple(other for other in state.turn if other != seat)
    state = replace(state, swaps=with_seat(state.swaps, seat, high_to_low(cards)), turn=waiting)
    if waiting:
        return state
    hands = (without(state.hands[seat], state.swaps[seat]) + received(state, seat) for seat in range(SEATS))
    return bidding.begin(replace(state, hands=tuple(map(high_to_low, hands))))


def received(state: State, seat: int) -> Cards:
    return state.swaps[seat_after(seat, -state.deal.swap_direction)]
