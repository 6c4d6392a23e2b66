"""The pack, the three table sizes and the options."""

from collections.abc import Iterable
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from engine.cards import Card, pack_of, rank_of
from engine.game import Rules, TableOptions

RANKS: Final = "TJQKA2"
PACK: Final = pack_of(RANKS) * 2

POINT_RANKS: Final = "TK"
CARD_POINTS: Final = 10
ALL_POINTS: Final = 160

Payout = Annotated[int, Meta(ge=1, le=100)]


class Payouts(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The score table, in stakes for each farmer. The local rule sheet has none, so any number may be changed."""

    bid_spring: Payout = 8
    blind: Payout = 2
    spring: Payout = 4
    made: Payout = 1
    down: Payout = 1
    far_down: Payout = 2
    shut_out: Payout = 4


class ChuxiongRules(Rules, frozen=True, kw_only=True, tag="chuxiong"):
    players: Literal[3, 4, 5] = 3
    payouts: Payouts = Payouts()

    @property
    def hand_size(self) -> int:
        return {3: 16, 4: 12, 5: 10}[self.players]

    @property
    def kitty_size(self) -> int:
        return len(PACK) - self.players * self.hand_size

    @property
    def lowest_bid(self) -> int:
        return 40 if self.players == 5 else 80


class ChuxiongOptions(TableOptions, frozen=True, kw_only=True):
    """Chuxiong has no table options."""


def points_in(cards: Iterable[Card]) -> int:
    return sum(CARD_POINTS for card in cards if rank_of(card) in POINT_RANKS)
