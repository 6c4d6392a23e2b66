"""A hand in progress as a flat record, and the numbers that stand for actions.

A move is a bid (`PASS` and `SPRING_BID` too), a trump, packed cards, or 1 and 0 for yes and no.
"""

from typing import Annotated, Final

from engine.chuxiong.bots.fast.cards import SUIT_COUNT
from engine.chuxiong.bots.fast.compiling import Ints

BIDDING, NAMING, KITTY, BURYING, PLAYING, PLAYING_ON, OVER = range(7)
"""In the order of `Phase`."""

PASS: Final = 0
SPRING_BID: Final = 170
NOBODY: Final = -1
_MOST_SEATS: Final = 5
ASIDE: Final = _MOST_SEATS
"""The pile after the hands: the kitty, and then the burial."""


class Position:
    """A field that is a set of seats has one bit for each seat."""

    players: int
    hand_size: int
    lowest_bid: int
    for_bid_spring: int  # the payouts
    for_blind: int
    for_spring: int
    for_made: int
    for_down: int
    for_far_down: int
    for_shut_out: int

    phase: int
    actor: int
    piles: Annotated[Ints, ASIDE + 1]

    first: int
    calls: int
    passed: int  # seats
    bid: int
    bids: Annotated[Ints, _MOST_SEATS]  # by seat, its highest
    landlord: int  # the highest bidder, while the auction lasts
    trump: int
    blind: bool
    spring: bool

    gone: int  # the cards played
    played: Annotated[Ints, _MOST_SEATS]  # the same, by seat
    shown_out: Annotated[Ints, SUIT_COUNT]  # by suit, the seats known to have none of it
    points: int
    unbeaten: bool

    waiting: int  # the seats yet to follow; none until the trick is led
    lead: int
    lead_suit: int
    lead_tractors: int
    lead_length: int  # of its biggest part
    lead_parts: int  # 0 for a dragon
    winner: int
    best: int  # the winner's strength
    trick_points: int
