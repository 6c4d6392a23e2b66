"""How one hand moves its players' ratings. Pure: the same hands in the same order give the same ratings."""

from collections.abc import Sequence
from math import hypot
from typing import Final, NamedTuple

from openskill.models import PlackettLuce


class Skill(NamedTuple):
    """An estimate in rating points, how far it may be off, and the rated hands behind it."""

    rating: float
    deviation: float
    hands: int = 0


class Sides(NamedTuple):
    """`edge` is what being the landlord is worth in one mode. It is learnt like a player's skill."""

    landlord: Skill
    farmers: Sequence[Skill]
    edge: Skill


NEWCOMER: Final = Skill(1500, 120)
UNKNOWN_EDGE: Final = Skill(0, 120)
PROVISIONAL_HANDS: Final = 20

# Added to a deviation with each hand, since people improve and a site's habits change.
_PLAYER_DRIFT: Final = 3.0
_EDGE_DRIFT: Final = 0.5
# This beta gives the Elo scale. A gamma of 1 lets a deviation fall as fast as the evidence allows.
_MODEL: Final = PlackettLuce(beta=123.0, tau=0.0, gamma=lambda *_: 1.0)


def after_hand(sides: Sides, *, landlord_won: bool) -> Sides:
    """openskill sums a side, so a lone landlord would seem hopeless.

    Padding the landlord to as many copies as there are farmers evens the sides. Both are then divided by that
    number, so that a rating point means the same at every size of table.
    """
    share = 1 / len(sides.farmers)
    teams = [
        [(sides.landlord, 1.0, _PLAYER_DRIFT), (sides.edge, 1.0, _EDGE_DRIFT)],
        [(farmer, share, _PLAYER_DRIFT) for farmer in sides.farmers],
    ]
    rated = _MODEL.rate(
        [
            [_MODEL.rating(weight * old.rating, weight * hypot(old.deviation, drift)) for old, weight, drift in team]
            for team in teams
        ],
        ranks=[0, 1] if landlord_won else [1, 0],
    )
    (landlord, edge), farmers = (
        [
            Skill(new.mu / weight, new.sigma / weight, old.hands + 1)
            for (old, weight, _drift), new in zip(team, results, strict=True)
        ]
        for team, results in zip(teams, rated, strict=True)
    )
    return Sides(landlord, farmers, edge)
