"""Titles (段位). The lower ones come with play alone, and the higher ones need a rating too.

A title is kept when the rating falls. It is worked out with each hand's rating, so a void or a rebuild keeps it right.
"""

from dataclasses import dataclass
from math import inf
from typing import Final

from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Title:
    level: int
    code: str
    name: StrOrPromise
    hands: int  # the rated hands that it needs
    rating: int | None = None  # the rating that it needs


TITLES: Final = (
    Title(0, "newcomer", pgettext_lazy("title", "Newcomer"), 0),
    Title(1, "helper", pgettext_lazy("title", "Helper"), 3),
    Title(2, "farmhand", pgettext_lazy("title", "Farmhand"), 10),
    Title(3, "tenant", pgettext_lazy("title", "Tenant"), 25),
    Title(4, "yeoman", pgettext_lazy("title", "Yeoman"), 50),
    Title(5, "trader", pgettext_lazy("title", "Trader"), 80, 1500),
    Title(6, "squire", pgettext_lazy("title", "Squire"), 120, 1550),
    Title(7, "magistrate", pgettext_lazy("title", "Magistrate"), 200, 1600),
    Title(8, "governor", pgettext_lazy("title", "Governor"), 300, 1650),
    Title(9, "chancellor", pgettext_lazy("title", "Chancellor"), 500, 1700),
)


def title_for(rating: float, hands: int, held: int = 0) -> Title:
    """The highest title that is earned now, or else that of the level `held`. Players see a rounded rating."""
    earned = (title for title in TITLES[held:] if hands >= title.hands and round(rating) >= (title.rating or -inf))
    return max(earned, key=lambda title: title.level, default=TITLES[held])


def next_title(title: Title) -> Title | None:
    return next(iter(TITLES[title.level + 1 :]), None)
