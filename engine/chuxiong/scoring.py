"""The end of a hand: who pays whom and why, and the commentary of a replay."""

from collections.abc import Iterator

from engine.chuxiong.payouts import Row, row_reached
from engine.chuxiong.rules import ChuxiongRules
from engine.chuxiong.state import State
from engine.chuxiong.tricks import Trick, won_all
from engine.game import Outcome, Remark


def outcome(state: State) -> Outcome | None:
    if state.phase != "over" or state.bid is None:
        return None
    rules, seats = state.rules, range(state.rules.players)
    row = row_reached(
        rules.payouts,
        state.bid,
        state.points,
        spring=state.spring,
        unbeaten=won_all(state.landlord, state.tricks),
        played_out=not any(state.hands),
    )
    items = [
        Remark("score_spring_bid") if state.spring == "bid" else Remark("score_bid", {"bid": state.bid}),
        *_fines(state),
        Remark("score_points", {"points": state.points}),
        Remark("score_payout", {"key": row.key, "payout": row.payout}),
    ]
    if state.kitty == "left":
        items.append(Remark("score_blind", {"factor": rules.payouts.blind}))
    if rules.stake > 1:
        items.append(Remark("stake", {"value": rules.stake}))
    made_spring = row.key in ("bid_spring", "spring") and row.payout > 0
    return Outcome(
        headline=Remark("landlord_won") if row.payout > 0 else Remark("farmers_won"),
        items=tuple(items),
        scores=scores_of(rules, state.landlord, row, blind=state.kitty == "left"),
        roles=tuple("landlord" if seat == state.landlord else "farmer" for seat in seats),
        statistics=tuple(_statistics(state, seat, made_spring=made_spring) for seat in seats),
        counts=True,
    )


def scores_of(rules: ChuxiongRules, landlord: int | None, row: Row, *, blind: bool) -> tuple[int, ...]:
    payment = row.payout * rules.stake * (rules.payouts.blind if blind else 1)
    return tuple(payment * (rules.players - 1) if seat == landlord else -payment for seat in range(rules.players))


def _fines(state: State) -> Iterator[Remark]:
    """How the points in the landlord's tricks and the fines add up. Nothing, if nobody was fined."""
    fines = [(trick.leader, trick.failed_throw.fine) for trick in state.tricks if trick.failed_throw]
    if not fines:
        return
    lost = sum(fine for seat, fine in fines if seat == state.landlord)
    gained = sum(fine for seat, fine in fines if seat != state.landlord)
    yield Remark("score_captured", {"points": state.points + lost - gained})
    if lost:
        yield Remark("score_landlord_fined", {"fine": lost})
    if gained:
        yield Remark("score_farmers_fined", {"fine": gained})


def _statistics(state: State, seat: int, *, made_spring: bool) -> dict[str, int]:
    led = [trick for trick in state.tricks if trick.leader == seat]
    plays = [played for trick in state.tricks for played in trick.plays if played.seat == seat]
    return {
        "springs": int(made_spring and seat == state.landlord),
        "dragons": sum(played.callout == "dragon" for played in plays),
        "throws": sum(trick.lead.kind == "throw" for trick in led),
        "failed_throws": sum(trick.failed_throw is not None for trick in led),
        "ruffs": sum(played.callout in ("ruff", "overruff") for played in plays),
        "tricks": sum(trick.winner == seat for trick in state.tricks),
    }


def summary(state: State) -> dict[str, object]:
    return {"phase": state.phase, "landlord": state.landlord, "points": state.points}


def remarks(before: State, after: State) -> tuple[Remark, ...]:
    if before.phase == "bid":
        return tuple(_on_auction(after))
    if before.kitty is None and after.kitty == "taken":
        return (Remark("kitty_taken", {"seat": after.actor, "cards": after.order.arranged(after.deal.kitty)}),)
    if before.phase != "play":
        return ()
    if after.trick is not None:
        return tuple(_on_play(after.trick, after))
    return (*_on_play(after.tricks[-1], after), _on_trick(after.tricks[-1], after))


def _on_auction(state: State) -> Iterator[Remark]:
    if state.landlord is None or state.bid is None:
        return
    if state.spring:
        yield Remark("landlord_by_spring", {"seat": state.landlord})
    elif all(call.value == "pass" for call in state.calls):
        yield Remark("landlord_by_default", {"seat": state.landlord, "value": state.bid})
    else:
        yield Remark("became_landlord", {"seat": state.landlord, "value": state.bid})


def _on_play(trick: Trick, state: State) -> Iterator[Remark]:
    seat = trick.plays[-1].seat
    if seat == trick.leader and (failed := trick.failed_throw):
        yield Remark("throw_failed", {"seat": seat, "fine": failed.fine, "cards": failed.forced, "total": state.points})
    elif seat == trick.leader and trick.lead.kind == "throw":
        yield Remark("throw_stood", {"seat": seat})
    match trick.plays[-1].callout:
        case "ruff":
            yield Remark("ruff", {"seat": seat})
        case "overruff":
            yield Remark("overruff", {"seat": seat})
        case "dragon":
            yield Remark("dragon", {"seat": seat})


def _on_trick(trick: Trick, state: State) -> Remark:
    if trick.winner == state.landlord:
        return Remark("trick_to_landlord", {"seat": trick.winner, "points": trick.points, "total": state.points})
    return Remark("trick_to_farmer", {"seat": trick.winner, "points": trick.points})
