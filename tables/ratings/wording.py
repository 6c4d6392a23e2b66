from collections.abc import Mapping
from typing import Final

from django.utils.translation import pgettext_lazy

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
