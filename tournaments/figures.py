"""The figures that decide a format's order. Every list of standings takes its columns from here."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy
from django_stubs_ext import StrOrPromise

from tournaments.formats.scoring import Score
from tournaments.models import Entry, Tournament
from tournaments.services.standings import Line


@dataclass(frozen=True)
class Column:
    measure: str
    label: StrOrPromise
    value: Callable[[Line], Score]
    is_points: bool = False  # of hands, which are won and lost, so shown with a sign

    def text(self, line: Line) -> str:
        return shown(self.value(line), signed=self.is_points)


_SCORE: Final = pgettext_lazy("standings", "Score")


def columns_of(tournament: Tournament) -> list[Column]:
    """In the order in which they decide."""
    in_points = not tournament.system.shares_deals
    columns = [
        Column("survival", gettext_lazy("Round reached"), lambda line: line.round_reached),
        Column("score", _SCORE, lambda line: line.standing.score, is_points=in_points),
        Column("points", gettext_lazy("Hand points"), lambda line: line.standing.points, is_points=True),
        Column("wins", gettext_lazy("Hands won"), lambda line: line.standing.wins),
        Column("opponents", gettext_lazy("Table-mates’ scores"), lambda line: line.standing.opponents, is_points=True),
    ]
    by_measure = {column.measure: column for column in columns}
    return [by_measure[measure] for measure in tournament.system.figures]


def shown(score: Score, *, signed: bool) -> str:
    """With up to two decimals."""
    digits = f"{abs(float(score)):.2f}".rstrip("0").rstrip(".")
    if score < 0:
        return f"−{digits}"
    return f"+{digits}" if signed and score else digits


def remarks_on(line: Line) -> list[str]:
    """What else a reader needs to make sense of the line."""
    standing, remarks = line.standing, []
    if line.entry.status != Entry.Status.CHECKED_IN:
        remarks.append(line.entry.get_status_display())
    if not standing.played:
        remarks.append(_("Did not play"))
    if standing.byes:
        remarks.append(pgettext("standings", "Bye") + (f" ×{len(standing.byes)}" if len(standing.byes) > 1 else ""))
    if standing.lot_place:
        remarks.append(_("By lot"))
    return remarks


def explanation(tournament: Tournament, lines: list[Line]) -> str:
    """How to read the order of these lines."""
    order = " › ".join(str(column.label) for column in columns_of(tournament))
    sentences = [
        _("Ranked by: %(order)s. Higher is better, and each breaks a tie in the one before.") % {"order": order}
    ]
    if tournament.system.shares_deals:
        sentences.append(_("On each deal you score 2 for each result beaten with the same cards, and 1 for each tied."))
    if not tournament.old_ranking:
        if any(line.standing.byes for line in lines):
            cuts = tournament.system.survivors
            sentences.append(_("A bye scores 0 and passes the cut.") if cuts else _("A bye earns the round’s average."))
        if tournament.system.shares_deals and any(hand.voided for line in lines for hand in line.standing.hands):
            sentences.append(_("A voided hand earns the average, and the others are scaled up to the full field."))
    if not all(line.standing.played for line in lines):
        sentences.append(_("Those who did not play rank last."))
    if tournament.system.survivors:
        sentences.append(
            _("Players who are equal in every figure are ordered by a lot drawn at registration, also at a cut.")
        )
    elif any(line.standing.lot_place for line in lines):
        sentences.append(_("Players who are equal in every figure are ordered by a lot drawn at registration."))
    return " ".join(sentences)
