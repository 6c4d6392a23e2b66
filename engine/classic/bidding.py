"""叫分: each seat speaks once, and a 3 ends it."""

from typing import Final

from msgspec.structs import replace

from engine.cards import JOKERS, Cards
from engine.classic import doubling
from engine.classic.rules import ClassicRules, seat_after
from engine.classic.state import PASSED, State, with_seat
from engine.refusal import Refusal

_TOP_BID: Final = 3


def begin(state: State) -> State:
    return replace(state, phase="bid", turn=(state.deal.first,))


def is_forced(rules: ClassicRules, hand: Cards) -> bool:
    return rules.jokers_must_bid and all(joker in hand for joker in JOKERS)


def open_bids(rules: ClassicRules, hand: Cards, standing: int) -> tuple[int, ...]:
    return (_TOP_BID,) if is_forced(rules, hand) else tuple(range(standing + 1, _TOP_BID + 1))


def check(rules: ClassicRules, hand: Cards, standing: int, value: int) -> None:
    """`value` is a bid or `PASSED`."""
    if value != _TOP_BID and is_forced(rules, hand):
        raise Refusal("jokers_must_bid")
    if PASSED < value <= standing:
        raise Refusal("bid_too_low", lowest=standing + 1)


def speak(state: State, seat: int, value: int) -> State:
    state = replace(state, bids=with_seat(state.bids, seat, value))
    if value != _TOP_BID and None in state.bids:
        return replace(state, turn=(seat_after(seat),))
    if not state.bid:
        return replace(state, phase="over", turn=())
    return doubling.ask_next(replace(state, landlord=state.bids.index(state.bid)))
