"""The figures of `config.ops.metrics.usage`, arranged for templates/dashboard/usage.html."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from itertools import pairwise
from typing import Any, Final, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from config.admin.dashboard.charts import draw_chart
from config.admin.dashboard.wording import duration
from config.ops.metrics.days import DAYS
from config.ops.metrics.usage import FRESH_SECONDS, RECENT_DAYS, Usage, Waits
from config.usage import clients
from config.usage.models import WEEK
from config.usage.selectors import ClientUse, Cohort
from tables.games import MODES
from tables.matching.models import WAIT_BANDS

_COHORTS_LISTED: Final = 14
_CLIENTS_LISTED: Final = 10


class Share(NamedTuple):
    part: int
    whole: int
    is_final: bool = True

    @property
    def percent(self) -> str:
        """Only none is 0%, and only all is 100%."""
        if not self.whole:
            return "—"
        rounded = round(100 * self.part / self.whole)
        if rounded == 0 < self.part:
            return "<1%"
        return ">99%" if rounded == 100 and self.part < self.whole else f"{rounded}%"


class CohortRow(NamedTuple):
    day: date
    people: int
    returns: tuple[Share | None, Share | None]  # on the next day and after a week; None until that day begins


class QueueRow(NamedTuple):
    title: str
    searches: int
    outcomes: list[tuple[Share, str]]  # with the mean wait


class ClientRow(NamedTuple):
    name: str
    today: int
    requests: int
    errors: Share


def context_of(usage: Usage) -> dict[str, Any]:
    cohorts = [_cohort_row(day, cohort, max(usage.cohorts)) for day, cohort in reversed(usage.cohorts.items())]
    queues = [_queue_row(*queue, outcomes) for queue, outcomes in usage.waits.items()]
    return {
        "usage": usage,
        "days": DAYS,
        "recent_days": RECENT_DAYS,
        "fresh_seconds": FRESH_SECONDS,
        "cohorts": [row for row in cohorts[:_COHORTS_LISTED] if row.people],
        "next_day": _overall(row.returns[0] for row in cohorts),
        "after_a_week": _overall(row.returns[1] for row in cohorts),
        "daily_players": draw_chart(usage.daily_players),
        "puzzle_players": draw_chart(usage.puzzle_players),
        "queues": sorted(queues, key=lambda row: -row.searches),
        "half_matched": _matched_within(usage.matched_by_band, 0.5),
        "most_matched": _matched_within(usage.matched_by_band, 0.9),
        "clients": _client_rows(usage.clients),
    }


def _cohort_row(day: date, cohort: Cohort, today: date) -> CohortRow:
    def share(people: int | None, later: int) -> Share | None:
        return None if people is None else Share(people, cohort.people, is_final=(today - day).days > later)

    return CohortRow(day, cohort.people, (share(cohort.next_day, 1), share(cohort.after_a_week, WEEK)))


def _overall(shares: Iterable[Share | None]) -> Share:
    """Leaves out a day that is not over, which would make every morning look bad."""
    final = [share for share in shares if share and share.is_final]
    return Share(sum(share.part for share in final), sum(share.whole for share in final))


def _queue_row(game: str, variant: str, outcomes: dict[str, Waits]) -> QueueRow:
    searches, mode = sum(waits.searches for waits in outcomes.values()), MODES.get((game, variant))
    cells = [
        (Share(waits.searches, searches), duration(round(waits.mean)) if waits.searches else "")
        for waits in outcomes.values()
    ]
    return QueueRow(str(mode.title) if mode else f"{game} {variant}", searches, cells)


def _matched_within(by_band: Counter[int], share: float) -> str:
    """The end of the band in which that share of the searches is reached."""
    for start, end in pairwise(WAIT_BANDS):
        if sum(searches for band, searches in by_band.items() if band <= start) >= share * by_band.total():
            return _("under %(time)s") % {"time": duration(end)}
    return _("over %(time)s") % {"time": duration(WAIT_BANDS[-1])}


def _client_rows(uses: list[ClientUse]) -> list[ClientRow]:
    listed = [use for use in uses if use.name != clients.OTHERS][:_CLIENTS_LISTED]
    if rest := [use for use in uses if use not in listed]:
        _names, *columns = zip(*rest, strict=True)
        listed.append(ClientUse(clients.OTHERS, *map(sum, columns)))
    labels = {
        clients.SITE: _("This site’s pages"),
        clients.UNNAMED: pgettext("API client", "No name"),
        clients.OTHERS: pgettext("API client", "All others"),
    }
    return [
        ClientRow(labels.get(use.name, use.name), use.today, use.requests, Share(use.errors, use.requests))
        for use in listed
    ]
