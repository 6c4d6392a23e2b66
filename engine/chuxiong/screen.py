"""The view that a client is sent: a shorter history, plus extra fields so that the client needs no rules."""

from msgspec.structs import replace

from engine.cards import Cards
from engine.chuxiong import auction, following, payouts
from engine.chuxiong.rules import ChuxiongOptions
from engine.chuxiong.tricks import Lead
from engine.chuxiong.units import PAIR, SUITS_IN_PLAY, TRUMPS, Order, dragons_in, pairs_in, split, units_in
from engine.chuxiong.view import ChuxiongView, Rung
from engine.game import AtStake


def for_screen(view: ChuxiongView, options: ChuxiongOptions) -> ChuxiongView:
    latest = {call.seat: call for call in view.calls}
    playable, row = _playable(view), _row(view)
    return replace(
        view,
        at_stake=_at_stake(view, row),
        tricks=view.tricks[-1:],
        ladder=_ladder(view),
        latest_calls=tuple(latest.get(seat) for seat in range(view.rules.players)),
        trumps=view.order.of_suit(view.hand, TRUMPS),
        row=row,
        next_row=_next_row(view),
        must_select=_must_select(view),
        playable=playable,
        groups=_groups(playable, view.trick.lead if view.trick else None, view.order) if view.phase == "play" else (),
    )


def _at_stake(view: ChuxiongView, reached: payouts.Row | None) -> AtStake:
    """What the contract pays if it is made. Once the hand is over, what was paid."""
    rules, seat = view.rules, view.landlord if view.seat is None else view.seat
    row = reached if view.phase == "over" else None
    if row is None:
        bid = view.bid or 0
        points = bid if isinstance(bid, int) else 0
        row = payouts.row_reached(rules.payouts, bid, points, spring=view.spring, unbeaten=True, played_out=False)
    factors = {
        row.key: abs(row.payout),
        "blind": rules.payouts.blind if view.kitty_left else 1,
        "farmers": rules.players - 1 if seat is not None and seat == view.landlord else 1,
    }
    return AtStake.of(seat, rules.stake, factors)


def _ladder(view: ChuxiongView) -> tuple[Rung, ...]:
    if view.phase != "bid":
        return ()
    allowed = auction.open_bids(view.rules, view.calls) if view.seat in view.turn else ()
    return tuple(Rung(value, value in allowed) for value in auction.ladder(view.rules))


def _row(view: ChuxiongView) -> payouts.Row | None:
    if view.landlord is None or view.bid is None:
        return None
    played_out = view.phase == "over" and not any(view.counts)
    return payouts.row_reached(
        view.rules.payouts, view.bid, view.points, spring=view.spring, unbeaten=view.unbeaten, played_out=played_out
    )


def _next_row(view: ChuxiongView) -> payouts.NextRow | None:
    if view.phase in ("bid", "over") or view.spring or not isinstance(view.bid, int):
        return None
    return payouts.next_row(view.rules.payouts, view.bid, view.points)


def _must_select(view: ChuxiongView) -> int | None:
    if view.phase == "bury":
        return view.kitty_size
    return view.trick.lead.size if view.trick else None


def _playable(view: ChuxiongView) -> Cards:
    if view.seat not in view.turn or view.phase not in ("bury", "play"):
        return ()
    return following.playable(view.hand, view.trick.lead, view.order) if view.trick else view.hand


def _groups(playable: Cards, lead: Lead | None, order: Order) -> tuple[Cards, ...]:
    """For a leader every dragon, whole tractor and pair; for a follower only those that answer a part of the lead."""
    suits = [order.of_suit(playable, suit) for suit in SUITS_IN_PLAY]
    if lead is None:
        tractors = [part for cards in suits for part in split(cards, order) if len(part) > PAIR]
    else:
        sizes = {length * PAIR for length in lead.tractors}
        tractors = [tractor for cards in suits for size in sizes for tractor in units_in(cards, size, order)]
    dragons = dragons_in(playable) if lead is None or lead.kind == "dragon" else []
    pairs = pairs_in(playable) if lead is None or lead.pairs else []
    return (*dragons, *sorted(tractors, key=len, reverse=True), *pairs)
