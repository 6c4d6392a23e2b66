from collections.abc import Mapping
from typing import Final

from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

from tables.ratings.selectors import Summary
from tables.wording.cards import Texts, look_up

_STATISTICS: Final[Texts] = {
    "bombs": pgettext_lazy("statistic", "Bombs"),
    "rockets": pgettext_lazy("statistic", "Rockets"),
    "springs": pgettext_lazy("statistic", "Springs"),
    "dragons": pgettext_lazy("statistic", "Dragons"),
    "throws": pgettext_lazy("statistic", "Throws"),
    "failed_throws": pgettext_lazy("statistic", "Failed throws"),
    "ruffs": pgettext_lazy("statistic", "Ruffs"),
    "tricks": pgettext_lazy("statistic", "Tricks"),
}


def labelled(statistics: Mapping[str, int]) -> list[tuple[str, int]]:
    """Returns (label, count) pairs in the order of `_STATISTICS`, because PostgreSQL does not keep key order."""
    return [
        (look_up(_STATISTICS, code), statistics[code]) for code in {**_STATISTICS, **statistics} if code in statistics
    ]


def card_lines(summary: Summary) -> list[dict[str, str]]:
    """The lines of a player's card. A win rate is left out until there is a hand to count."""
    rating = _("Not rated yet") if summary.rating is None else f"{summary.rating}{'?' * summary.provisional}"
    rates = [
        ("win_rate", pgettext("player’s card", "Win rate"), summary.overall),
        ("landlord", _("As landlord"), summary.landlord),
        ("farmer", _("As farmer"), summary.farmer),
    ]
    lines = [
        ("rating", _("Rating"), rating),
        ("hands", pgettext("player’s card", "Hands played"), str(summary.overall.hands)),
        *((code, label, f"{rate.win_rate:.0%}") for code, label, rate in rates if rate.hands),
    ]
    return [{"code": code, "label": label, "value": value} for code, label, value in lines]
