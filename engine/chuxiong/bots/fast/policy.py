"""How every seat plays in a simulation: each kind of decision has a small network, at each size of table."""

from functools import cache
from pathlib import Path
from typing import Annotated, Final

import numpy as np

from engine.chuxiong.bots.fast.compiling import Floats, Records, entry, kernel, layout
from engine.chuxiong.bots.fast.features import describe_move, describe_position, masters_of
from engine.chuxiong.bots.fast.moves import MOST_MOVES, MoveList, list_moves, unseen_by_actor
from engine.chuxiong.bots.fast.network import (
    HIDDEN,
    MOVE_FEATURES,
    POSITION_FEATURES,
    Network,
    add_product,
    fill,
    rating,
)
from engine.chuxiong.bots.fast.position import BIDDING, BURYING, NAMING, PLAYING, Position
from engine.chuxiong.bots.fast.strength import FEWEST_PLAYERS, describe_auction, describe_call, describe_hand

NETWORKS: Final = 9
CALL, TRUMP, BURIAL, PLAY_ON, LANDLORD_LEAD, LANDLORD_ANSWER, FARMER_LEAD, BEFORE_LANDLORD, AFTER_LANDLORD = range(9)
"""The networks. The last two are for a farmer's answers."""
WEIGHTS_FILE: Final = Path(__file__).with_name("policy.npy")


class RatedMoves(MoveList):
    """The moves of one decision, and how they were rated."""

    network: int
    position_row: Annotated[Floats, POSITION_FEATURES]
    move_rows: Annotated[Floats, MOST_MOVES, MOVE_FEATURES]
    from_position: Annotated[Floats, HIDDEN]  # the part of the hidden layer that all the moves share
    hidden: Annotated[Floats, HIDDEN]
    ratings: Annotated[Floats, MOST_MOVES]


def networks_from(weights: Floats) -> Records:
    """`weights` has a matrix for each network, whose rows are those of its fields."""
    return np.ascontiguousarray(weights, np.float32).ravel().view(layout(Network))


@cache
def trained_networks(players: int) -> Records:
    return networks_from(np.load(WEIGHTS_FILE)[players - FEWEST_PLAYERS])


@entry
def think(position: Position, networks: Records, rated: RatedMoves) -> int:
    """Fill `rated`, and return the move with the highest rating. A lone move is not rated."""
    list_moves(position, rated)
    if rated.length == 1:
        return int(rated.moves[0])
    _describe(position, rated)
    rated.network = _network_for(position)
    network: Network = networks[rated.network]
    add_product(network.bias, rated.position_row, network.of_position, rated.from_position)
    best = 0
    for index in range(rated.length):
        add_product(rated.from_position, rated.move_rows[index], network.of_move, rated.hidden)
        rated.ratings[index] = rating(network, rated.hidden)
        if rated.ratings[index] > rated.ratings[best]:
            best = index
    return int(rated.moves[best])


@kernel
def _describe(position: Position, rated: RatedMoves) -> None:
    if position.phase <= NAMING:
        describe_auction(position, rated.position_row)
        for index in range(rated.length):
            if position.phase == BIDDING:
                describe_call(position, rated.moves[index], rated.move_rows[index])
            else:
                describe_hand(position, rated.moves[index], rated.move_rows[index])
        return
    unseen = unseen_by_actor(position)
    masters = masters_of(position.piles[position.actor], unseen, position.trump)
    describe_position(position, unseen, masters, rated.position_row)
    for index in range(rated.length):
        if position.phase <= PLAYING:
            describe_move(position, unseen, masters, rated.moves[index], rated.move_rows[index])
        else:
            fill(rated.move_rows[index], (rated.moves[index],))


@kernel
def _network_for(position: Position) -> int:
    if position.phase <= NAMING:
        return CALL if position.phase == BIDDING else TRUMP
    if position.phase != PLAYING:
        return BURIAL if position.phase == BURYING else PLAY_ON
    if position.actor == position.landlord:
        return LANDLORD_ANSWER if position.waiting else LANDLORD_LEAD
    if not position.waiting:
        return FARMER_LEAD
    return BEFORE_LANDLORD if position.waiting >> position.landlord & 1 else AFTER_LANDLORD
