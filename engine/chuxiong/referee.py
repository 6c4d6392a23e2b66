"""Checking and applying actions. The check uses only the seat's own view, so an error cannot leak a secret."""

from typing import Final, assert_never

from engine.chuxiong import auction, play
from engine.chuxiong.actions import Bid, Bury, ChuxiongAction, NameTrump, Pass, Play, PlayOn, TakeKitty
from engine.chuxiong.rules import ALL_POINTS, points_in
from engine.chuxiong.state import Phase, State
from engine.chuxiong.tricks import read_lead
from engine.chuxiong.view import ChuxiongView, view_of
from engine.errors import IllegalAction
from engine.game import Remark

_PHASE_OF: Final[dict[type[ChuxiongAction], Phase]] = {
    Pass: "bid",
    Bid: "bid",
    NameTrump: "trump",
    TakeKitty: "kitty",
    Bury: "bury",
    Play: "play",
    PlayOn: "spring",
}


def _judge(view: ChuxiongView, action: ChuxiongAction) -> None:
    if view.phase == "over":
        raise IllegalAction("hand_over")
    if view.seat not in view.turn:
        raise IllegalAction("not_your_turn")
    if view.phase != _PHASE_OF[type(action)]:
        raise IllegalAction("wrong_phase")
    match action:
        case Bid(value):
            auction.check_bid(value, view.rules, view.calls)
        case Bury(cards):
            auction.check_burial(cards, view.hand, view.rules)
        case Play(cards):
            play.check_play(cards, view.hand, view.trick, view.order)


def preview(view: ChuxiongView, action: ChuxiongAction) -> tuple[Remark, ...]:
    _judge(view, action)
    match action:
        case Play(cards) if view.trick is None and read_lead(cards, view.order).kind == "throw":
            return (Remark("confirm_throw", {"cards": view.order.arranged(cards)}),)
        case Bury(cards) if isinstance(view.bid, int) and (left := ALL_POINTS - points_in(cards)) < view.bid:
            return (Remark("confirm_bid_out_of_reach", {"buried": points_in(cards), "left": left, "bid": view.bid}),)
    return ()


def apply(state: State, seat: int, action: ChuxiongAction) -> State:
    # Anyone whose turn it is not, even an unknown seat, is checked against a spectator's view.
    _judge(view_of(state, seat if seat == state.actor else None), action)
    match action:
        case Pass():
            return auction.pass_(state)
        case Bid(value):
            return auction.bid(state, value)
        case NameTrump(trump):
            return auction.name_trump(state, trump)
        case TakeKitty(taken):
            return auction.take_kitty(state) if taken else auction.leave_kitty(state)
        case Bury(cards):
            return auction.bury(state, cards)
        case Play(cards):
            return play.play(state, cards)
        case PlayOn(wanted):
            return play.play_on(state) if wanted else play.stop(state)
        case _:
            assert_never(action)
