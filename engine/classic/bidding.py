"""The auction: by points (叫分) or by robbing (抢地主), and the showdown when all three pass (比调)."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from engine.cards import BIG_JOKER, JOKERS, SMALL_JOKER, Cards, rank_of
from engine.classic import raising
from engine.classic.actions import Bid, Call, Pass, Rob
from engine.classic.rules import ClassicRules, seat_after
from engine.classic.state import PASSED, State, Word, with_seat
from engine.errors import IllegalAction
from engine.game import Remark

Speech = Bid | Call | Rob | Pass

SHOWDOWN_PAYMENT: Final = 3
TOP_BID: Final = 3
ROB_FACTOR: Final = 2


def begin(state: State) -> State:
    return replace(state, phase="bid", turn=(state.deal.first,))


def is_forced(rules: ClassicRules, hand: Cards) -> bool:
    """Whether this hand may not pass on its first turn."""
    return rules.jokers_must_bid and all(joker in hand for joker in JOKERS)


def open_bids(rules: ClassicRules, hand: Cards, standing: int) -> tuple[int, ...]:
    if rules.bidding == "rob":
        return ()
    return (TOP_BID,) if is_forced(rules, hand) else tuple(range(standing + 1, TOP_BID + 1))


def choices(rules: ClassicRules, hand: Cards, standing: int, *, can_pass: bool) -> tuple[Speech, ...]:
    """What a seat may say on its turn, from the pass upwards."""
    claims: list[Speech] = [Rob() if standing else Call()] if rules.bidding == "rob" else []
    claims += map(Bid, open_bids(rules, hand, standing))
    return (Pass(), *claims) if can_pass else tuple(claims)


def check(rules: ClassicRules, hand: Cards, standing: int, action: Speech, *, can_pass: bool) -> None:
    if action in choices(rules, hand, standing, can_pass=can_pass):
        return
    match rules.bidding, action:
        case "rob", Pass():
            raise IllegalAction("jokers_must_call")
        case "rob", Bid():
            raise IllegalAction("no_points_bidding")
        case "rob", Call():
            raise IllegalAction("already_called")
        case "rob", Rob():
            raise IllegalAction("nobody_called")
        case _, Call() | Rob():
            raise IllegalAction("no_robbing")
    raise IllegalAction("bid_too_low", lowest=standing + 1) if can_pass else IllegalAction("jokers_must_bid")


def speak(state: State, seat: int, action: Speech) -> State:
    if state.rules.bidding == "rob":
        return _claim_or_pass(state, seat, claims=action != Pass())
    return bid_or_pass(state, seat, action.value if isinstance(action, Bid) else PASSED)


def bid_or_pass(state: State, seat: int, value: int) -> State:
    """Each seat bids or passes once, and a bid of 3 ends the bidding at once."""
    state = replace(state, bids=with_seat(state.bids, seat, value))
    return replace(state, turn=(seat_after(seat),)) if value != TOP_BID and None in state.bids else _close(state)


def _claim_or_pass(state: State, seat: int, *, claims: bool) -> State:
    """A call bids 1, and a rob doubles the bid. Each seat speaks once, and a caller who was robbed speaks again."""
    word: Word
    if state.bid:
        word, value = ("rob", ROB_FACTOR * state.bid) if claims else ("no_rob", PASSED)
    else:
        word, value = ("call", 1) if claims else ("no_call", PASSED)
    state = replace(state, bids=with_seat(state.bids, seat, value), calls=with_seat(state.calls, seat, word))
    if None in state.calls:
        return replace(state, turn=(seat_after(seat),))
    if "call" in state.calls and "rob" in state.calls:
        return replace(state, turn=(state.calls.index("call"),))
    return _close(state)


def _close(state: State) -> State:
    return raising.begin(state, state.bids.index(state.bid)) if state.bid else replace(state, phase="over", turn=())


def showdown_loser(hands: Sequence[Cards]) -> tuple[int | None, Remark]:
    """When all three pass, the strongest hand pays for not bidding. Return its seat (None for a tie), and why."""
    tied, count = _holding_most(hands, range(len(hands)), "DX2")
    if len(tied) == 1:
        return tied[0], Remark("showdown_most", {"seat": tied[0], "count": count})
    for seat in tied:
        if BIG_JOKER in hands[seat]:
            return seat, Remark("showdown_big_joker", {"seat": seat, "count": count})
    for seat in tied:
        if SMALL_JOKER in hands[seat]:
            return seat, Remark("showdown_small_joker", {"seat": seat, "count": count})
    tied, count = _holding_most(hands, tied, "2A")
    if len(tied) == 1:
        return tied[0], Remark("showdown_twos_and_aces", {"seat": tied[0], "count": count})
    return None, Remark("showdown_tied")


def _holding_most(hands: Sequence[Cards], seats: Sequence[int], ranks: str) -> tuple[list[int], int]:
    held = {seat: sum(rank_of(card) in ranks for card in hands[seat]) for seat in seats}
    most = max(held.values())
    return [seat for seat, count in held.items() if count == most], most
