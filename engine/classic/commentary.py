"""A hand as told by someone who sees all the cards."""

from collections.abc import Iterator

from engine.classic.ranks import high_to_low
from engine.classic.state import State
from engine.game import Remark, Reveal


def remarks(before: State, after: State) -> tuple[Remark, ...]:
    return tuple(_remarks(before, after))


def reveal(state: State) -> Reveal:
    return Reveal(state.hands, {"kitty": high_to_low(state.deal.kitty)})


def summary(state: State) -> dict[str, object]:
    return {"phase": state.phase, "landlord": state.landlord}


def _remarks(before: State, after: State) -> Iterator[Remark]:
    if before.phase == "swap" and after.phase != "swap":
        yield Remark("swapped_to_next") if after.deal.swap_direction == 1 else Remark("swapped_to_previous")
    if after.landlord is not None:
        if before.landlord is None:
            yield Remark("became_landlord", {"seat": after.landlord, "value": after.bid})
        if before.phase != "play" and after.phase == "play":
            yield Remark("kitty_shown", {"seat": after.landlord, "cards": high_to_low(after.deal.kitty)})
    if before.phase == "play" and (shape := after.moves[-1].shape):
        yield Remark("played_shape", {"shape": shape})
