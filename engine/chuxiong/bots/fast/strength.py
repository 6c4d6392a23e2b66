"""How strong a hand is before the play: the normal bot's estimate, and the features for bidding and naming trump."""

from typing import Final

import numpy as np

from engine.chuxiong.auction import BID_STEP
from engine.chuxiong.bots.bidding import BOLDNESS, WEIGHTS
from engine.chuxiong.bots.fast.cards import (
    ACES,
    JOKER_CARDS,
    NO_TRUMP,
    POINT_CARDS,
    SUIT_CARDS,
    SUIT_COUNT,
    TOP_JOKER,
    TRUMP_TWO,
    TRUMPS,
    TWOS,
    WHOLE_PACK,
    bit_count,
    count,
    paired,
)
from engine.chuxiong.bots.fast.compiling import Floats, kernel
from engine.chuxiong.bots.fast.features import best_rival_bidder, masters_of, side_suits
from engine.chuxiong.bots.fast.network import fill
from engine.chuxiong.bots.fast.position import PASS, Position
from engine.chuxiong.bots.fast.units import heads
from engine.chuxiong.rules import CARD_POINTS

FEWEST_PLAYERS: Final = min(WEIGHTS)
_WEIGHTS: Final = np.array([WEIGHTS[players] for players in sorted(WEIGHTS)])


@kernel
def expected_points(hand: int, trump: int, players: int) -> int:
    """The compiled form of `bidding.expected_points`."""
    weights, trumps = _WEIGHTS[players - FEWEST_PLAYERS], SUIT_CARDS[trump, TRUMPS]
    return int(
        weights[0]
        + weights[1] * count(hand & trumps)
        + weights[2] * count(hand & JOKER_CARDS)
        + weights[3] * count(paired(hand & trumps))
        + weights[4] * count(paired(hand & ~trumps))
        + weights[5] * count(hand & ~trumps & ACES)
        + weights[6] * (trump == NO_TRUMP)
    )


@kernel
def best_trump(hand: int, players: int) -> tuple[int, int]:
    """The normal bot's trump, and the highest bid that it would make."""
    best, most = 0, expected_points(hand, 0, players)
    for trump in range(1, NO_TRUMP + 1):
        points = expected_points(hand, trump, players)
        if points > most:
            best, most = trump, points
    return best, most + BOLDNESS


@kernel
def describe_auction(position: Position, row: Floats) -> None:
    """The calls so far, and then the hand with the normal bot's trump."""
    hand, players, floor = position.piles[position.actor], position.players, position.lowest_bid - BID_STEP
    bidders = 0
    for seat in range(players):
        bidders += position.bids[seat] > 0 and seat != position.actor
    facts = (
        players,
        position.spring,
        max(0, position.bid - floor) / BID_STEP,
        position.bid == 0,
        max(0, position.bids[position.actor] - floor) / BID_STEP,
        max(0, position.bids[best_rival_bidder(position)] - floor) / BID_STEP,
        bidders,
        players - bit_count(position.passed),
        max(0, players - 1 - position.calls),
        position.actor == position.first,
        (position.actor - position.landlord) % players if position.bid else 0,
        expected_points(hand, NO_TRUMP, players) / CARD_POINTS,
    )
    fill(row, facts)
    describe_hand(position, best_trump(hand, players)[0], row[len(facts) :])


@kernel
def describe_call(position: Position, call: int, row: Floats) -> None:
    jump = 0 if call == PASS else (call - max(position.lowest_bid, position.bid + BID_STEP)) // BID_STEP
    fill(row, (call == PASS, jump, jump > 0, jump > 1))


@kernel
def describe_hand(position: Position, trump: int, row: Floats) -> None:
    hand = position.piles[position.actor]
    trumps = hand & SUIT_CARDS[trump, TRUMPS]
    side, masters = hand - trumps, masters_of(hand, WHOLE_PACK - hand, trump)
    losers = side & ~masters & ~(3 * paired(side))
    longest = unguarded = 0
    for suit in range(TRUMPS + 1, SUIT_COUNT):
        held = side & SUIT_CARDS[trump, suit]
        longest = max(longest, count(held))
        unguarded += count(held & losers) * (held & ACES == 0)
    points = expected_points(hand, trump, position.players)
    facts = (
        points / CARD_POINTS,
        (points - max(position.lowest_bid, position.bid)) / CARD_POINTS,
        trump == NO_TRUMP,
        count(trumps),
        count(paired(trumps)),
        count(heads(trumps, 2, trump)),
        count(trumps & masters),
        count(trumps & POINT_CARDS),
        count(hand & TOP_JOKER),
        count(hand & JOKER_CARDS),
        count(paired(hand & JOKER_CARDS)),
        count(hand & TWOS),
        count(paired(hand & TWOS)),
        count(hand & TRUMP_TWO[trump]),
        count(trumps & ACES),
        count(side & ACES),
        count(paired(side & ACES)),
        count(paired(side)),
        count(heads(side, 2, trump)),
        count(side & masters),
        count(side & POINT_CARDS),
        count(losers),
        count(losers & POINT_CARDS),
        unguarded,
        longest,
        side_suits(hand, trump),
    )
    fill(row, facts)
