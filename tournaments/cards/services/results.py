"""An organiser enters, corrects or clears a table's result."""

from collections.abc import Collection
from types import EllipsisType

from django.utils.translation import gettext as _

from accounts.common.errors import Conflict
from accounts.models import User
from tournaments.cards import selectors
from tournaments.cards.selectors import Sheet
from tournaments.cards.services import scores as scoring
from tournaments.models import Notice, Tournament
from tournaments.selectors import access
from tournaments.services import rulings
from tournaments.services.schedule import locked


def record(
    seen: Sheet,
    by: User,
    *,
    scores: list[int],
    lineup: str,
    replaces: list[int] | EllipsisType | None = ...,
    overrule: Collection[int] = (),
    reason: str = "",
) -> None:
    """Makes `scores` the table's result. If it had another, this is a correction, and the log shows both.

    `replaces` is the result that the organiser saw, so that two desks cannot overwrite each other unawares. Likewise a
    player's report that disagrees goes on being shown, until its id is in `overrule`.
    """
    scoring.check(scores)
    with locked(seen.tournament.id) as tournament:
        sheet = _reload(tournament, by, seen, lineup)
        if (before := sheet.table.scores) in (None, scores):
            _store(sheet, scores, overrule)
            return
    with rulings.ruling(tournament.id, by, Notice.Kind.RESULT_CORRECTED, reason, needs_reason=False) as (fresh, notice):
        sheet = _reload(fresh, by, seen, lineup)
        _require_result(sheet, before if replaces is ... else replaces)
        _describe(notice, sheet, scores)
        _store(sheet, scores, overrule)


def clear(seen: Sheet, by: User, *, replaces: list[int] | EllipsisType | None = ..., reason: str = "") -> None:
    """Removes all that was entered for a table of the round in play, so that it is missing again."""
    access.require_organiser(seen.tournament.club, by)
    if not (seen.table.scores or seen.reports):
        return
    kind = Notice.Kind.RESULT_CLEARED
    with rulings.ruling(seen.tournament.id, by, kind, reason, needs_reason=False) as (tournament, notice):
        sheet = _reload(tournament, by, seen, seen.lineup)
        if not sheet.is_open:
            raise Conflict("round_closed", _("This round is over, so its scores can be corrected but not cleared."))
        _require_result(sheet, seen.table.scores if replaces is ... else replaces)
        _describe(notice, sheet, None)
        sheet.table.reports.all().delete()
        _store(sheet, None, ())


def _reload(tournament: Tournament, by: User, seen: Sheet, lineup: str) -> Sheet:
    access.require_organiser(tournament.club, by)
    if tournament.status == Tournament.Status.CANCELLED:
        raise Conflict("tournament_over", _("This tournament is over."))
    sheet = selectors.sheet_of(tournament, seen.table.public_id)
    scoring.require_lineup(sheet, lineup)
    return sheet


def _require_result(sheet: Sheet, expected: list[int] | None) -> None:
    if sheet.table.scores != expected:
        message = _("Other scores have come in for this table. Compare them, and send yours again to replace them.")
        raise Conflict("result_changed", message)


def _describe(notice: Notice, sheet: Sheet, after: list[int] | None) -> None:
    """The numbers are kept too, because the table goes if its round is undone."""
    table = notice.table = sheet.table
    notice.details = {"round": table.round.number, "table": table.number, "before": table.scores, "after": after}


def _store(sheet: Sheet, scores: list[int] | None, overrule: Collection[int]) -> None:
    """Reports that agreed with the old result are overruled with it. They were not a disagreement."""
    table = sheet.table
    seen = [report for report in sheet.handed_in if report.pk in overrule or report.scores == table.scores]
    table.reports.filter(pk__in=[report.pk for report in seen if report.scores != scores]).update(overruled=True)
    table.scores = scores
    table.save(update_fields=["scores"])
