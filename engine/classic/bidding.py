"""Before the play: bidding (叫分), doubling (加倍), and the showdown when all three pass (比调)."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from engine.cards import BIG_JOKER, JOKERS, SMALL_JOKER, Cards, rank_of
from engine.classic import play
from engine.classic.rules import SEATS, ClassicRules, seat_after
from engine.classic.state import PASSED, State, with_seat
from engine.errors import IllegalAction
from engine.game import Remark

SHOWDOWN_PAYMENT: Final = 3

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
        raise IllegalAction("jokers_must_bid")
    if PASSED < value <= standing:
        raise IllegalAction("bid_too_low", lowest=standing + 1)


def bid_or_pass(state: State, seat: int, value: int) -> State:
    """Each seat bids or passes once, and a bid of 3 ends the bidding at once."""
    state = replace(state, bids=with_seat(state.bids, seat, value))
    if value != _TOP_BID and None in state.bids:
        return replace(state, turn=(seat_after(seat),))
    if not state.bid:
        return replace(state, phase="over", turn=())
    return ask_next_to_double(replace(state, landlord=state.bids.index(state.bid)))


def ask_next_to_double(state: State) -> State:
    """Give the turn to the next seat that may double, or start the play if there is none."""
    assert state.landlord is not None
    for seat in _seats_that_may_double(state, state.landlord):
        if state.doubles[seat] is None:
            return replace(state, phase="double", turn=(seat,))
    return play.begin(state, state.landlord)


def answer_doubling(state: State, seat: int, value: bool) -> State:
    return ask_next_to_double(replace(state, doubles=with_seat(state.doubles, seat, value)))


def doubling_factors(state: State) -> tuple[int, ...]:
    """By seat, what doubling multiplies a farmer's payment by. The landlord's own entry is 1."""
    doubled = 4 if state.landlord is not None and state.doubles[state.landlord] else 2
    return tuple(doubled if state.doubles[seat] and seat != state.landlord else 1 for seat in range(SEATS))


def _seats_that_may_double(state: State, landlord: int) -> list[int]:
    """Farmers who had no turn to bid may double. If one does, the landlord may redouble."""
    if not state.rules.doubling:
        return []
    # A seat has no turn to bid only if someone before it bid 3.
    farmers = [seat for seat in (seat_after(landlord), seat_after(landlord, 2)) if state.bids[seat] is None]
    return [*farmers, landlord] if any(state.doubles) else farmers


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
