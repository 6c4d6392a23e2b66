"""The rating formula. It is pure: the same hands in the same order always give the same ratings."""

from collections.abc import Sequence
from math import hypot
from typing import Final, NamedTuple

from openskill.models import PlackettLuce


class Skill(NamedTuple):
    """A rating, its uncertainty, and the number of rated hands that it is based on."""

    rating: float
    deviation: float
    hands: int = 0


class Sides(NamedTuple):
    """The skills in one hand. `edge` is the landlord's advantage in this mode, learned like a player's skill."""

    landlord: Skill
    farmers: Sequence[Skill]
    edge: Skill


NEWCOMER: Final = Skill(1500, 120)
UNKNOWN_EDGE: Final = Skill(0, 120)
PROVISIONAL_HANDS: Final = 20

# Each hand adds this much uncertainty, because players improve and the habits of a site change.
_PLAYER_DRIFT: Final = 3.0
_EDGE_DRIFT: Final = 0.5
# This beta gives the Elo scale. A gamma of 1 lets a deviation fall as fast as the evidence allows.
_MODEL: Final = PlackettLuce(beta=123.0, tau=0.0, gamma=lambda *_: 1.0)


def after_hand(sides: Sides, *, landlord_won: bool, player_drift: float = _PLAYER_DRIFT) -> Sides:
    """Returns the new skills after one hand.

    openskill adds up the ratings of a team, so one landlord would look much weaker than two farmers. We therefore
    weight each farmer by 1 / (number of farmers). A rating point then means the same at every table size.
    """
    share = 1 / len(sides.farmers)
    teams = [
        [(sides.landlord, 1.0, player_drift), (sides.edge, 1.0, _EDGE_DRIFT)],
        [(farmer, share, player_drift) for farmer in sides.farmers],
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
