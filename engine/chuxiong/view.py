"""What one seat, or a spectator, may know."""

from msgspec import Struct

from engine.cards import Cards
from engine.chuxiong.actions import BidValue
from engine.chuxiong.payouts import NextRow, Row
from engine.chuxiong.rules import ChuxiongRules
from engine.chuxiong.state import Call, DeclaredSpring, State, turn
from engine.chuxiong.tricks import Trick, won_all
from engine.chuxiong.units import Order, Trump, order_for
from engine.game import View


class Rung(Struct, frozen=True):
    """A bid button."""

    value: BidValue
    allowed: bool


class ChuxiongView(View, frozen=True, kw_only=True):
    rules: ChuxiongRules
    first: int

    calls: tuple[Call, ...]
    bid: BidValue | None  # the highest so far, and after the auction the landlord's
    bidder: int | None
    spring: DeclaredSpring | None

    trump: Trump | None
    kitty_size: int
    kitty_left: bool
    kitty: Cards  # for the landlord who took it
    buried: Cards  # also only for that landlord

    tricks: tuple[Trick, ...]  # finished; `for_screen` keeps only the last
    trick: Trick | None  # None until it is led
    points: int
    unbeaten: bool  # no trick has gone to a farmer

    # Only `for_screen` fills in the rest.
    ladder: tuple[Rung, ...] = ()  # while the auction lasts
    latest_calls: tuple[Call | None, ...] = ()  # by seat
    trumps: Cards = ()  # those in `hand`
    row: Row | None = None  # the row of the score table that applies if the hand ends now
    next_row: NextRow | None = None
    must_select: int | None = None  # cards to bury or to follow with; None when any number may be led
    playable: Cards = ()
    groups: tuple[Cards, ...] = ()  # the biggest first

    @property
    def order(self) -> Order:
        return order_for(self.trump)


def view_of(state: State, seat: int | None) -> ChuxiongView:
    knows_kitty = state.kitty == "taken" and seat == state.landlord
    return ChuxiongView(
        phase=state.phase,
        turn=turn(state),
        seat=seat,
        hand=() if seat is None else state.hands[seat],
        counts=tuple(len(hand) for hand in state.hands),
        landlord=state.landlord,
        rules=state.rules,
        first=state.deal.first,
        calls=state.calls,
        bid=state.bid,
        bidder=state.bidder,
        spring=state.spring,
        trump=state.trump,
        kitty_size=state.rules.kitty_size,
        kitty_left=state.kitty == "left",
        kitty=state.order.arranged(state.deal.kitty) if knows_kitty else (),
        buried=state.buried if knows_kitty else (),
        tricks=state.tricks,
        trick=state.trick,
        points=state.points,
        unbeaten=won_all(state.landlord, state.tricks),
    )
