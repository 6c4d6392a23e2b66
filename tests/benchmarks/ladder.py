"""The ratings of the site's levels on the bots' ladder: python -m tests.benchmarks.ladder [DEALS]

Each level plays every seat of the same deals among `normal`, which is 1500. Its rating is the one at which the ladder's
formula would take from it as much as it gives.
"""

import sys
from statistics import mean, stdev

from engine import arena
from engine.catalog import GAMES
from tables.ladder.skill import Strength, rate
from tables.ratings.skill import Skill

_NORMAL = Strength(*[Skill(1500, 0)] * 2)


def gains(played, rating):
    """By deal, what a player of this rating gains."""
    own = Strength(*[Skill(rating, 10)] * 2)

    def gain(taken, outcome):
        after = rate([own if seat == taken else _NORMAL for seat in range(3)], outcome.scores, is_alone=True)
        return after[taken].alone.rating - rating if after else 0

    return [sum(gain(*hand) for hand in enumerate(outcomes)) for outcomes in played]


def rating_of(played):
    """The rating and its 95% margin, by Newton's method."""
    rating = 1500
    for _step in range(4):
        here = gains(played, rating)
        slope = mean(gains(played, rating + 1)) - mean(here)
        rating -= mean(here) / slope
    return rating, 1.96 * stdev(here) / len(here) ** 0.5 / -slope


if __name__ == "__main__":
    deals = int(sys.argv[1]) if len(sys.argv) > 1 else 400
    for game in GAMES.values():
        for level in ("easy", "expert"):
            rounds = arena.rounds(game, game.rules_type(), game.bots[level], game.bots["normal"], deals=deals, seed=0)
            print(game.name, level, "{:.0f} ± {:.0f}".format(*rating_of(list(rounds))), flush=True)
