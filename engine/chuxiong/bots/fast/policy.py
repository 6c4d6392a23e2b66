"""How every seat plays in a simulation: the normal bot's auction, and then six small networks that rate moves."""

from functools import cache
from pathlib import Path
from typing import Annotated, Final

import numpy as np

from engine.chuxiong.auction import BID_STEP, HIGHEST_BID
from engine.chuxiong.bots.bidding import BOLDNESS, WEIGHTS
from engine.chuxiong.bots.fast.cards import ACES, JOKER_CARDS, NO_TRUMP, SUIT_CARDS, TRUMPS, count, paired
from engine.chuxiong.bots.fast.compiling import Floats, Records, entry, kernel, layout
from engine.chuxiong.bots.fast.features import (
    MOVE_FEATURES,
    POSITION_FEATURES,
    describe_move,
    describe_position,
    masters_of,
)
from engine.chuxiong.bots.fast.moves import MOST_MOVES, MoveList, list_moves, unseen_by_actor
from engine.chuxiong.bots.fast.position import BIDDING, BURYING, NAMING, PASS, PLAYING, Position

HIDDEN: Final = 32
NETWORKS: Final = 6
"""They are for a farmer's leads and answers, the landlord's leads and answers, burying, and playing on."""
FARMERS_NETWORKS: Final = 2
WEIGHTS_FILE: Final = Path(__file__).with_name("policy.npy")

_FIXED_POINT: Final = np.float32(4096)
_FEWEST_PLAYERS: Final = min(WEIGHTS)
_WEIGHTS: Final = np.array([WEIGHTS[players] for players in sorted(WEIGHTS)])


class Network:
    """A network with one hidden ReLU layer. It gives each move a rating, which is the logit of choosing it."""

    of_position: Annotated[Floats, POSITION_FEATURES, HIDDEN]
    of_move: Annotated[Floats, MOVE_FEATURES, HIDDEN]
    bias: Annotated[Floats, HIDDEN]
    output: Annotated[Floats, HIDDEN]


class RatedMoves(MoveList):
    """The moves of one decision, and how they were rated."""

    network: int
    position_row: Annotated[Floats, POSITION_FEATURES]
    move_rows: Annotated[Floats, MOST_MOVES, MOVE_FEATURES]
    hidden: Annotated[Floats, HIDDEN]
    ratings: Annotated[Floats, MOST_MOVES]


def networks_from(weights: Floats) -> Records:
    """`weights` has a matrix for each network, whose rows are those of its fields."""
    return np.ascontiguousarray(weights, np.float32).ravel().view(layout(Network))


@cache
def trained_networks() -> Records:
    return networks_from(np.load(WEIGHTS_FILE))


@kernel
def expected_points(hand: int, trump: int, players: int) -> int:
    """The compiled form of `bidding.expected_points`."""
    weights, trumps = _WEIGHTS[players - _FEWEST_PLAYERS], SUIT_CARDS[trump, TRUMPS]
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
    """The trump, and the highest bid that the hand is good for with it."""
    best, most = 0, expected_points(hand, 0, players)
    for trump in range(1, NO_TRUMP + 1):
        points = expected_points(hand, trump, players)
        if points > most:
            best, most = trump, points
    return best, most + BOLDNESS


@kernel
def opening_move(position: Position) -> int:
    """The move in any phase before the burial. It never bids spring, and always takes the kitty."""
    trump, good_for = best_trump(position.piles[position.actor], position.players)
    if position.phase == BIDDING:
        least = max(position.lowest_bid, position.bid + BID_STEP)
        return least if least <= min(good_for, HIGHEST_BID) else PASS
    return trump if position.phase == NAMING else 1


@entry
def think(position: Position, networks: Records, rated: RatedMoves) -> int:
    """For the burial and later phases: fill `rated`, and return the move with the highest rating."""
    list_moves(position, rated)
    if rated.length == 1:
        return int(rated.moves[0])
    if position.phase == PLAYING:
        rated.network = FARMERS_NETWORKS * (position.actor == position.landlord) + (position.waiting != 0)
    else:
        rated.network = 4 + (position.phase != BURYING)
    network: Network = networks[rated.network]
    unseen = unseen_by_actor(position)
    masters = masters_of(position.piles[position.actor], unseen, position.trump)
    describe_position(position, unseen, masters, rated.position_row)
    for unit in range(HIDDEN):
        total = network.bias[unit]
        for feature in range(POSITION_FEATURES):
            total += rated.position_row[feature] * network.of_position[feature, unit]
        rated.hidden[unit] = total
    best = 0
    for index in range(rated.length):
        row = rated.move_rows[index]
        if position.phase <= PLAYING:
            describe_move(position, unseen, masters, rated.moves[index], row)
        else:
            for feature in range(MOVE_FEATURES):
                row[feature] = rated.moves[index]
        rated.ratings[index] = _rating(network, rated.hidden, row)
        if rated.ratings[index] > rated.ratings[best]:
            best = index
    return int(rated.moves[best])


@kernel
def _rating(network: Network, hidden: Floats, row: Floats) -> float:
    # Integers give the same sum in any order, so this can be vectorised and still be the same on every machine.
    rating = 0
    for unit in range(HIDDEN):
        total = hidden[unit]
        for feature in range(MOVE_FEATURES):
            total += row[feature] * network.of_move[feature, unit]
        rating += int(np.int32(max(total, np.float32(0)) * network.output[unit] * _FIXED_POINT))
    return float(rating / _FIXED_POINT)
