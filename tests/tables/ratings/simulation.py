"""Players of known skill, rated by `after_hand`. Run it with `python -m tests.tables.ratings.simulation`."""

import sys
from random import Random
from statistics import NormalDist, correlation, fmean
from typing import NamedTuple

from tables.ratings.skill import NEWCOMER, UNKNOWN_EDGE, Sides, after_hand

FARMERS = (2, 3, 4)
LANDLORD_WINS = (0.35, 0.5, 0.65)

_LEVELS = range(-195, 200, 10)
_LUCK = NormalDist(0, 290)  # not the curve that the ratings assume


class Findings(NamedTuple):
    order: float  # Spearman's correlation of rating with skill
    drift: float  # of the average rating
    role_gap: float  # keen bidders' average rating, less that of their equally skilled twins


def simulate(farmers, landlord_wins, hands_each=400, seed=1):
    """Each level of skill has two players. One of them is landlord four times as readily as the other."""
    chance, edge = Random(seed), _LUCK.inv_cdf(landlord_wins)
    players = [(level, keenness) for level in _LEVELS for keenness in (4, 1)]
    skills, learnt_edge = dict.fromkeys(players, NEWCOMER), UNKNOWN_EDGE
    for _ in range(hands_each * len(players) // (farmers + 1)):
        others = chance.sample(players, farmers + 1)
        [landlord] = chance.choices(others, [keenness for _, keenness in others])
        others.remove(landlord)
        won = chance.random() < _LUCK.cdf(edge + landlord[0] - fmean(level for level, _ in others))
        sides = after_hand(Sides(skills[landlord], [skills[other] for other in others], learnt_edge), landlord_won=won)
        skills.update(zip([landlord, *others], [sides.landlord, *sides.farmers], strict=True))
        learnt_edge = sides.edge
    ratings = {player: skill.rating for player, skill in skills.items()}
    ranked = sorted(players, key=ratings.get)
    return Findings(
        order=correlation(range(len(ranked)), [level for level, _ in ranked]),
        drift=fmean(ratings.values()) - NEWCOMER.rating,
        role_gap=fmean(ratings[level, 4] - ratings[level, 1] for level in _LEVELS),
    )


def averaged(farmers, landlord_wins, seeds):
    runs = [simulate(farmers, landlord_wins, seed=seed) for seed in range(seeds)]
    return Findings(*map(fmean, zip(*runs, strict=True)))


if __name__ == "__main__":
    for count in FARMERS:
        for share in LANDLORD_WINS:
            order, drift, role_gap = averaged(count, share, seeds=5)
            sys.stdout.write(f"| 1 against {count} | {share:.0%} | {order:.2f} | {drift:+.1f} | {role_gap:+.1f} |\n")
