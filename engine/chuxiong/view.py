"""What one seat, or a spectator, may know."""

from typing import Annotated

from msgspec import Meta, Struct

from engine.cards import Cards
from engine.chuxiong.actions import BidValue
from engine.chuxiong.payouts import NextRow, Row
from engine.chuxiong.rules import ChuxiongRules
from engine.chuxiong.state import Call, DeclaredSpring, Phase, State, turn
from engine.chuxiong.tricks import Trick, won_all
from engine.chuxiong.units import Order, Trump, order_for
from engine.game import View


class Rung(Struct, frozen=True):
    """A bid button."""

    value: Annotated[BidValue, Meta(description="The bid.")]
    allowed: Annotated[bool, Meta(description="Whether this seat may make it now.")]


class ChuxiongView(View, frozen=True, kw_only=True, tag="chuxiong"):
    phase: Annotated[Phase, Meta(description="What the seat in `turn` is asked for.")]
    rules: Annotated[ChuxiongRules, Meta(description="The hand's rules.")]
    first: Annotated[int, Meta(description="The seat that bids first.")]

    calls: Annotated[tuple[Call, ...], Meta(description="The auction so far.")]
    bid: Annotated[BidValue | None, Meta(description="The highest so far; after the auction, the landlord's.")]
    bidder: Annotated[int | None, Meta(description="The seat that made it.")]
    spring: Annotated[DeclaredSpring | None, Meta(description="How the landlord came to play for spring, if so.")]

    trump: Annotated[Trump | None, Meta(description="Null until it is named.")]
    kitty_size: Annotated[int, Meta(description="How many cards the kitty has.")]
    kitty_left: Annotated[bool, Meta(description="The landlord bid spring, and did not take the kitty.")]
    kitty: Annotated[Cards, Meta(description="Only for the landlord who took it.")]
    buried: Annotated[Cards, Meta(description="Only for the landlord who buried them.")]

    tricks: Annotated[tuple[Trick, ...], Meta(description="Those finished. A snapshot has only the last.")]
    trick: Annotated[Trick | None, Meta(description="The one in play; null until it is led.")]
    points: Annotated[int, Meta(description="The landlord's so far, with any fines.")]
    unbeaten: Annotated[bool, Meta(description="No trick has gone to a farmer.")]

    # Only `for_screen` fills in the rest.
    ladder: Annotated[tuple[Rung, ...], Meta(description="Every bid, while the auction lasts.")] = ()
    latest_calls: Annotated[tuple[Call | None, ...], Meta(description="By seat, its latest call.")] = ()
    trumps: Annotated[Cards, Meta(description="Those in `hand`.")] = ()
    row: Annotated[Row | None, Meta(description="The row of the score table that applies if the hand ends now.")] = None
    next_row: Annotated[NextRow | None, Meta(description="The row above it, if more points would reach one.")] = None
    must_select: Annotated[
        int | None, Meta(description="How many cards to bury or to follow with; null on a lead.")
    ] = None
    playable: Annotated[Cards, Meta(description="The cards that are part of some legal action.")] = ()
    groups: Annotated[
        tuple[Cards, ...], Meta(description="The dragons, tractors and pairs worth offering, biggest first.")
    ] = ()
    all_tricks: Annotated[
        tuple[Trick, ...], Meta(description="Every finished trick. Empty in a replay and for the site's own pages.")
    ] = ()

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
