"""The rows of the score table, and which of them a landlord has reached."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.chuxiong.actions import BidValue
from engine.chuxiong.rules import CARD_POINTS, Payouts
from engine.chuxiong.state import DeclaredSpring

RowKey = Literal["bid_spring", "spring", "made", "down", "far_down", "shut_out"]


class Row(Struct, frozen=True):
    """A row of the score table. The payout is not yet multiplied by the stake or by `blind`."""

    key: Annotated[RowKey, Meta(description="The name of the rule in `payouts`.")]
    payout: Annotated[int, Meta(description="Stakes that each farmer pays the landlord; negative if they win.")]


class NextRow(Row, frozen=True):
    missing: Annotated[int, Meta(description="The points that the landlord still needs for it.")]


def row_reached(
    payouts: Payouts, bid: BidValue, points: int, *, spring: DeclaredSpring | None, unbeaten: bool, played_out: bool
) -> Row:
    """The row that applies if the hand ends now."""
    sign = 1 if unbeaten else -1
    if not isinstance(bid, int):
        return Row("bid_spring", sign * payouts.bid_spring)
    if spring or (unbeaten and played_out):
        return Row("spring", sign * payouts.spring)
    earned = (row for least, row in _rows_by_points(payouts, bid) if points >= least)
    return next(earned, Row("shut_out", -payouts.shut_out))


def next_row(payouts: Payouts, bid: int, points: int) -> NextRow | None:
    """The nearest row that more points would reach; None once the bid is made."""
    for least, row in reversed(_rows_by_points(payouts, bid)):
        if points < least:
            return NextRow(row.key, row.payout, missing=least - points)
    return None


def _rows_by_points(payouts: Payouts, bid: int) -> tuple[tuple[int, Row], ...]:
    """Each row with the minimum points that reach it. Points come in tens, so half of 90 needs 50."""
    half = bid // 2 + bid // 2 % CARD_POINTS
    return (
        (bid, Row("made", payouts.made)),
        (half, Row("down", -payouts.down)),
        (CARD_POINTS, Row("far_down", -payouts.far_down)),
    )
