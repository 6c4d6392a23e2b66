"""Classic's rules and table options, and their presets."""

from typing import Final, Literal

from engine.game import Preset, Rules, TableOptions

SEATS: Final = 3


class ClassicRules(Rules, frozen=True, kw_only=True, tag="classic"):
    mode: Literal["full", "speed", "swap"] = "full"
    all_pass: Literal["redeal", "showdown"] = "redeal"
    doubling: bool = False
    jokers_must_bid: bool = False
    rocket_kickers: bool = True
    cap: Literal[8, 16, 32, 64] | None = None


class ClassicOptions(TableOptions, frozen=True, kw_only=True):
    counter: bool = False
    first_bidder: Literal["rotating", "winner"] = "rotating"


PRESETS: Final = {
    "standard": Preset(),
    "room": Preset(
        rules={"all_pass": "showdown", "doubling": True, "jokers_must_bid": True},
        options={"counter": True, "first_bidder": "winner"},
    ),
}


def seat_after(seat: int, steps: int = 1) -> int:
    return (seat + steps) % SEATS
