"""How a hand changes a program's rating. It is pure, and uses the formula of people's ratings.

Accounts are free, so one author may own every seat of a table and throw its hands. Only a hand against the site's own
bots cannot be arranged. So those hands also give a rating of their own, `alone`, and the ladder's rating stays near it.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

from tables.ratings.skill import NEWCOMER, Sides, Skill, after_hand

LEVEL_RATINGS: Final = {
    "classic": {"easy": 1310, "normal": 1500, "expert": 1620},
    "chuxiong": {"easy": 1350, "normal": 1500, "expert": 1590},
}
"""Measured by `tests.benchmarks.ladder`. They are fixed, so that nobody can move them by throwing hands."""

MOST_FROM_PEERS: Final = 30  # how far hands with other accounts can take a rating from `alone`
PROVISIONAL_HANDS: Final = 150  # against the site's bots

_DRIFT: Final = 1.0  # less than a person's, since a program plays far more hands between two changes
_NO_EDGE: Final = Skill(0, 0)  # the landlord's advantage is not learned, since thrown hands could move that too


class Strength(NamedTuple):
    overall: Skill = NEWCOMER
    alone: Skill = NEWCOMER

    def bounded(self) -> "Strength":
        lowest, highest = self.alone.rating - MOST_FROM_PEERS, self.alone.rating + MOST_FROM_PEERS
        return Strength(self.overall._replace(rating=min(max(self.overall.rating, lowest), highest)), self.alone)


def of_level(game: str, level: str) -> Strength:
    """The levels of a game that has not been measured count as newcomers."""
    skill = Skill(LEVEL_RATINGS.get(game, {}).get(level, NEWCOMER.rating), 0)
    return Strength(skill, skill)


def rate(seats: Sequence[Strength], scores: Sequence[int], *, is_alone: bool) -> list[Strength] | None:
    """The strengths after a hand, by seat. Returns None unless one seat, the landlord, won or lost against the rest."""
    winners, losers = ([seat for seat, score in enumerate(scores) if score * sign > 0] for sign in (1, -1))
    lone, farmers = sorted([winners, losers], key=len)
    if len(lone) != 1 or len(farmers) != len(seats) - 1:
        return None
    [landlord] = lone

    def after(skills: Sequence[Skill]) -> list[Skill]:
        before = Sides(skills[landlord], [skills[seat] for seat in farmers], _NO_EDGE)
        sides = after_hand(before, landlord_won=scores[landlord] > 0, player_drift=_DRIFT)
        return [*sides.farmers[:landlord], sides.landlord, *sides.farmers[landlord:]]

    overall, alone = after([each.overall for each in seats]), [each.alone for each in seats]
    return [Strength(*pair).bounded() for pair in zip(overall, after(alone) if is_alone else alone, strict=True)]
