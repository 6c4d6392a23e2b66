"""What a readable replay says beside the actions."""

from collections.abc import Iterator

from engine.chuxiong.state import State
from engine.chuxiong.tricks import Trick
from engine.game import Remark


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
