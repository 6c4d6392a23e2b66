"""Classic's rules and table options, and their presets."""

from typing import Final, Literal

from engine.errors import Malformed
from engine.game import Preset, Rules, TableOptions

SEATS: Final = 3


class ClassicRules(Rules, frozen=True, kw_only=True, tag="classic"):
    mode: Literal["full", "speed", "swap"] = "full"
    all_pass: Literal["redeal", "showdown"] = "redeal"
    doubling: bool = False
    jokers_must_bid: bool = False
    rocket_kickers: bool = True
    cap: Literal[8, 16, 32, 64] | None = None
    bidding: Literal["points", "rob"] = "points"
    raises: Literal["none", "farmers", "everyone"] = "none"
    open_hand: bool = False
    wild: bool = False

    def __post_init__(self) -> None:
        if self.doubling and self.bidding == "rob":
            raise Malformed("doubling_with_rob")
        if self.doubling and self.raises != "none":
            raise Malformed("doubling_with_raises")
        if self.wild and self.mode != "full":
            raise Malformed("wild_needs_full_mode")


class ClassicOptions(TableOptions, frozen=True, kw_only=True):
    counter: bool = False
    first_bidder: Literal["rotating", "winner"] = "rotating"


_HAPPY: Final = {"bidding": "rob", "raises": "everyone", "open_hand": True}
# Raises and an open hand multiply a hand by up to 32 at no cost, which would make a tournament a lottery.
_NO_FREE_RAISES: Final = {"raises": "none", "open_hand": False}

PRESETS: Final = {
    "standard": Preset(),
    "room": Preset(
        rules={"all_pass": "showdown", "doubling": True, "jokers_must_bid": True},
        options={"counter": True, "first_bidder": "winner"},
    ),
    "happy": Preset(
        rules=_HAPPY,
        options={"counter": True},
        signature={"bidding": "rob", "wild": False},
        tournament_rules=_NO_FREE_RAISES,
    ),
    "wild": Preset(
        rules={**_HAPPY, "wild": True},
        options={"counter": True},
        signature={"wild": True},
        tournament_rules=_NO_FREE_RAISES,
    ),
    "contest": Preset(
        rules={"raises": "farmers", "rocket_kickers": False},
        signature={"bidding": "points", "raises": "farmers", "wild": False},
    ),
}


def seat_after(seat: int, steps: int = 1) -> int:
    return (seat + steps) % SEATS
