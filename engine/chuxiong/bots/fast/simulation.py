"""Playing moves out to the end of the hand, in worlds that the seat cannot tell from the real one."""

from typing import Final

from engine.chuxiong.bots.fast.compiling import Ints, Records, entry
from engine.chuxiong.bots.fast.policy import Thought, opening_move, think
from engine.chuxiong.bots.fast.position import ASIDE, BURYING, OVER, Position
from engine.chuxiong.bots.fast.referee import apply, payout
from engine.chuxiong.bots.fast.worlds import World, reshuffle, wander

_WORLDS_SKIPPED: Final = 5


@entry
def simulate(
    start: Position, world: World, moves: Ints, networks: Records, scores: Ints, spare: Records, thought: Thought
) -> int:
    """Fills `scores[world, move]` with the actor's, in stakes, and returns how many moves that took.

    No seat in a simulation sees another's cards, so a score is one that could really be had.
    """
    work = 0
    reshuffle(world, start)
    for number in range(-_WORLDS_SKIPPED, len(scores)):
        wander(world, start)
        for index in range(len(moves) if number >= 0 else 0):
            spare[0] = start
            position: Position = spare[0]
            for pile in range(ASIDE + 1):
                position.piles[pile] = world.piles[pile]
            apply(position, moves[index])
            while position.phase != OVER:
                move = opening_move(position) if position.phase < BURYING else think(position, networks, thought)
                apply(position, move)
                work += 1
            share = position.players - 1 if position.landlord == start.actor else -1
            scores[number, index] = share * payout(position)
    return work
