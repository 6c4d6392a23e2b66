"""A tournament's log in the active language: a line for each notice, or with the repeats folded for a page."""

from collections.abc import Iterable
from datetime import datetime
from itertools import chain, groupby
from typing import Final, NamedTuple

from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from tournaments import wording
from tournaments.models import Notice, Tournament
from tournaments.selectors import lists
from tournaments.selectors.changes import changes_in, listed

_NAMES_IN_A_SENTENCE: Final = 5
_FOR_SEVERAL: Final = {
    Notice.Kind.CHECKED_IN: gettext_lazy("%(by)s checked in %(players)s."),
    Notice.Kind.WITHDRAWN: gettext_lazy("%(by)s withdrew %(players)s."),
    Notice.Kind.DROPPED: gettext_lazy("%(players)s were absent, and are left out of the next round."),
    Notice.Kind.PLAYS_ELSEWHERE: gettext_lazy("%(players)s are still playing in another tournament, and are left out."),
}


class LogLine(NamedTuple):
    made_at: datetime
    text: str


class FoldedLine(NamedTuple):
    made_at: datetime  # of the first notice in the given order
    day: str
    text: str
    changes: list[str]
    times: int = 1  # how often the very same thing was done
    everybody: str = ""  # the names, if the sentence only counts them


def lines(tournament: Tournament, notices: Iterable[Notice], *, for_staff: bool = False) -> list[LogLine]:
    notices = list(notices)
    names = _names(tournament, notices, for_staff)
    between = pgettext("between changes", "; ")
    return [
        LogLine(notice.made_at, f"{wording.sentence(notice, names)} {between.join(changes_in(notice))}".rstrip())
        for notice in notices
    ]


def folded(tournament: Tournament, notices: Iterable[Notice], *, for_staff: bool = False) -> list[FoldedLine]:
    """Makes one line of neighbours from one day that say the same, or the same about different players."""
    notices = list(notices)
    names = _names(tournament, notices, for_staff)

    def gist(notice: Notice) -> tuple[str, object]:
        is_about_a_player = notice.kind in _FOR_SEVERAL
        said = (notice.kind, notice.by_id, notice.reason) if is_about_a_player else wording.sentence(notice, names)
        return _day(notice.made_at, tournament), said

    return [_fold(list(run), day, names) for (day, _said), run in groupby(notices, gist)]


def _fold(run: list[Notice], day: str, names: dict[int, str]) -> FoldedLine:
    first, in_order = run[0], sorted(run, key=lambda notice: notice.pk)
    players = list(dict.fromkeys(names[notice.player_id] for notice in in_order if notice.player_id))
    if len(players) < 2:
        changes = list(chain.from_iterable(map(changes_in, in_order)))
        return FoldedLine(first.made_at, day, wording.sentence(first, names), changes, 1 if changes else len(run))
    is_long = len(players) > _NAMES_IN_A_SENTENCE
    who = pgettext("log", "%(count)d players") % {"count": len(players)} if is_long else listed(players)
    text = str(_FOR_SEVERAL[Notice.Kind(first.kind)]) % {"by": names.get(first.by_id or 0), "players": who}
    if first.reason:
        text = _("%(event)s Reason: %(reason)s") % {"event": text, "reason": first.reason}
    return FoldedLine(first.made_at, day, text, [], everybody=listed(players) if is_long else "")


def _names(tournament: Tournament, notices: list[Notice], for_staff: bool) -> dict[int, str]:
    named = [user for notice in notices for user in (notice.by, notice.player, notice.substitute) if user]
    return lists.names_of(tournament, named, for_staff=for_staff) if named else {}


def _day(moment: datetime, tournament: Tournament) -> str:
    return format_date(timezone.localtime(moment, tournament.zone), pgettext("date format", "D j M Y"))
