"""Before the first lead: the auction, and then the landlord names trump, takes the kitty and buries."""

from typing import Final

from msgspec.structs import replace

from engine.cards import Cards, without
from engine.chuxiong.actions import SPRING, BidValue
from engine.chuxiong.rules import ALL_POINTS, ChuxiongRules
from engine.chuxiong.state import Call, State
from engine.chuxiong.units import Trump, order_for
from engine.errors import IllegalAction

BID_STEP: Final = 10
HIGHEST_BID: Final = ALL_POINTS


def ladder(rules: ChuxiongRules) -> tuple[BidValue, ...]:
    """Every bid at this size of table, from low to high."""
    return (*range(rules.lowest_bid, HIGHEST_BID + 1, BID_STEP), SPRING)


def open_bids(rules: ChuxiongRules, calls: tuple[Call, ...]) -> tuple[BidValue, ...]:
    """What the next seat may bid after `calls`, from low to high."""
    standing = max((call.value for call in calls if isinstance(call.value, int)), default=0)
    first_turn = len(calls) < rules.players
    return tuple(value for value in ladder(rules) if (value > standing if isinstance(value, int) else first_turn))


def check_bid(value: BidValue, rules: ChuxiongRules, calls: tuple[Call, ...]) -> None:
    allowed = open_bids(rules, calls)
    if value in allowed:
        return
    if not isinstance(value, int):
        raise IllegalAction("spring_only_on_first_turn")
    if value % BID_STEP or value > HIGHEST_BID:
        raise IllegalAction("no_such_bid", lowest=rules.lowest_bid, highest=HIGHEST_BID)
    if allowed[0] == SPRING:
        raise IllegalAction("only_spring_is_higher")
    raise IllegalAction("bid_too_low", lowest=allowed[0])


def bid(state: State, value: BidValue) -> State:
    calls = (*state.calls, Call(state.actor, value))
    spring = "bid" if value == SPRING else None
    return _next_bidder(replace(state, calls=calls, bid=value, bidder=state.actor, spring=spring))


def pass_(state: State) -> State:
    return _next_bidder(replace(state, calls=(*state.calls, Call(state.actor, "pass"))))


def _next_bidder(state: State) -> State:
    """The auction goes round until one bidder is left, or nobody can bid higher."""
    players = state.rules.players
    passed = {call.seat for call in state.calls if call.value == "pass"}
    if len(passed) == players:
        first = state.deal.first
        return replace(state, phase="trump", actor=first, bidder=first, bid=state.rules.lowest_bid)
    onward = ((state.actor + step) % players for step in range(1, players + 1))
    speaker = next(seat for seat in onward if seat not in passed)
    if state.bid == SPRING or speaker == state.bidder or not open_bids(state.rules, state.calls):
        return replace(state, phase="trump", actor=state.bidder)
    return replace(state, actor=speaker)


def name_trump(state: State, trump: Trump) -> State:
    state = replace(state, trump=trump, hands=tuple(order_for(trump).arranged(hand) for hand in state.hands))
    return replace(state, phase="kitty") if state.spring == "bid" else take_kitty(state)


def take_kitty(state: State) -> State:
    hand = state.order.arranged(state.hands[state.actor] + state.deal.kitty)
    return replace(state, phase="bury", kitty="taken", hands=state.hands_with(hand))


def leave_kitty(state: State) -> State:
    return replace(state, phase="play", kitty="left")


def check_burial(cards: Cards, hand: Cards, rules: ChuxiongRules) -> None:
    if len(cards) != rules.kitty_size:
        raise IllegalAction("wrong_card_count", count=rules.kitty_size)
    without(hand, cards)


def bury(state: State, cards: Cards) -> State:
    hand = without(state.hands[state.actor], cards)
    return replace(state, phase="play", buried=state.order.arranged(cards), hands=state.hands_with(hand))
