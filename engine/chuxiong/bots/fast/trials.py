"""Trying moves out: each is played to the end of the hand, in the same guessed deals (*worlds*)."""

from random import Random
from typing import Final

import numpy as np

from engine.chuxiong.bots.fast.compiling import Ints, Records, blank, entry, layout
from engine.chuxiong.bots.fast.history import guess
from engine.chuxiong.bots.fast.policy import RatedMoves, think, trained_networks
from engine.chuxiong.bots.fast.position import ASIDE, OVER, Position
from engine.chuxiong.bots.fast.reading import History, world_of
from engine.chuxiong.bots.fast.referee import apply, is_settled, payout
from engine.chuxiong.view import ChuxiongView

_GUESSES_PER_WORLD: Final = 3


class Trials:
    """Simulations of one view. Every call has new worlds, which all its moves share."""

    def __init__(self, view: ChuxiongView, history: History, rng: Random) -> None:
        self._history, self._world, self._rng = history, world_of(view, rng.getrandbits(63)), rng
        self._networks, self._rated = trained_networks(view.rules.players), blank(RatedMoves)
        self._spare = np.zeros(1, layout(Position))
        self.work = 0

    def worlds(self, number: int) -> tuple[Ints, Ints]:
        """Piles, and how many of the `number` worlds each row stands for.

        They are drawn from a larger number of guesses, in proportion to how well each explains the others' plays.
        """
        guesses = number * (_GUESSES_PER_WORLD if len(self._history.plays) else 1)
        piles, likelihoods = np.empty((guesses, ASIDE + 1), np.int64), np.empty(guesses)
        self.work += guess(self._world, *self._history, self._networks, self._rated, piles, likelihoods)
        totals = likelihoods.cumsum()
        # Evenly spaced draws, which add less noise than independent ones.
        drawn = totals.searchsorted((np.arange(number) + self._rng.random()) * (totals[-1] / number))
        rows, repeats = np.unique(drawn.clip(max=guesses - 1), return_counts=True)
        return piles[rows], repeats

    def scores(self, moves: Ints, number: int) -> tuple[Ints, Ints]:
        """The actor's score in stakes by world and move, and the weight of each world. They add up to `number`."""
        piles, repeats = self.worlds(number)
        scores = np.zeros((len(piles), len(moves)), np.int64)
        self.work += simulate(self._history.now, piles, moves, self._networks, scores, self._spare, self._rated)
        return scores, repeats


@entry
def simulate(
    start: Position, piles: Ints, moves: Ints, networks: Records, scores: Ints, spare: Records, rated: RatedMoves
) -> int:
    """Fill `scores`, and return the work done.

    No seat in a simulation sees another's cards, so every score is one that could happen in a real game.
    """
    work = 0
    for world in range(len(piles)):
        for index in range(len(moves)):
            spare[0] = start
            position: Position = spare[0]
            for pile in range(ASIDE + 1):
                position.piles[pile] = piles[world, pile]
            apply(position, moves[index])
            while position.phase != OVER and not is_settled(position):
                apply(position, think(position, networks, rated))
                work += rated.length + 1
            share = position.players - 1 if position.landlord == start.actor else -1
            scores[world, index] = share * payout(position)
    return work
