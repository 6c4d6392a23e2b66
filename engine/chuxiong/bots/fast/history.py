"""The plays made so far, and how well a guess at the unseen cards explains them."""

from math import exp
from typing import Final

import numpy as np
from numpy.typing import NDArray

from engine.chuxiong.bots.fast.compiling import Ints, Records, entry, kernel
from engine.chuxiong.bots.fast.policy import RatedMoves, think
from engine.chuxiong.bots.fast.position import ASIDE, NAMING, PLAYING, Position
from engine.chuxiong.bots.fast.referee import apply
from engine.chuxiong.bots.fast.worlds import World, next_world, reshuffle

_WORLDS_SKIPPED: Final = 5  # the burn-in of the Markov chain
_WORK_OF_A_WORLD: Final = 20  # the chain takes as long as rating this many moves

# The other seats need not play as the policy does, so no play rules a world out.
_TEMPERATURE: Final = 2.2  # the ratings are divided by this
_AT_RANDOM: Final = 0.04  # the share of plays that are taken to be random


@entry
def replay(positions: Records, moves: Ints, fines: Ints) -> None:
    """Fill `positions` from the first, with what was public before each move and after the last.

    `moves` are the calls, the trump and the plays. `fines` are what each play's failed throw added to the points.
    """
    for index in range(len(moves)):
        positions[index + 1] = positions[index]
        position: Position = positions[index + 1]
        if position.phase == PLAYING:
            position.piles[position.actor] = moves[index]
            position.points += fines[index]
        apply(position, moves[index])
        if position.phase > NAMING:
            position.phase = PLAYING
            position.spring |= not position.waiting and position.points >= position.bid


@entry
def guess(
    world: World,
    now: Position,
    past: Records,
    plays: Ints,
    networks: Records,
    rated: RatedMoves,
    piles: Ints,
    likelihoods: NDArray[np.float64],
) -> int:
    """Fill `piles` with worlds, and `likelihoods` with the chance of the past plays in each. Return the work done."""
    reshuffle(world, now)
    for _ in range(_WORLDS_SKIPPED):
        next_world(world, now)
    work = _WORK_OF_A_WORLD * len(piles)
    for number in range(len(piles)):
        next_world(world, now)
        for pile in range(ASIDE + 1):
            piles[number, pile] = world.piles[pile]
        likelihoods[number] = 1
        for index in range(len(plays)):
            then: Position = past[index]
            then.piles[then.actor] = world.piles[then.actor] + now.played[then.actor] - then.played[then.actor]
            then.piles[ASIDE] = world.piles[ASIDE]
            think(then, networks, rated)
            likelihoods[number] *= (1 - _AT_RANDOM) * _chance(rated, plays[index]) + _AT_RANDOM / rated.length
            work += rated.length + 1
    return work


@kernel
def _chance(rated: RatedMoves, move: int) -> float:
    if rated.length == 1:
        return 1.0 if rated.moves[0] == move else 0.0
    top, total, found = max(rated.ratings[: rated.length]), 0.0, 0.0
    for index in range(rated.length):
        weight = exp((rated.ratings[index] - top) / _TEMPERATURE)
        total += weight
        if rated.moves[index] == move:
            found = weight
    return found / total
