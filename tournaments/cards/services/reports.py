"""What the phones at a table enter. `phone` is a secret that tells one of them from another."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Final

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import Conflict
from accounts.models import User
from tournaments.cards import selectors
from tournaments.cards.models import Report
from tournaments.cards.selectors import Sheet
from tournaments.cards.services import scores as scoring
from tournaments.selectors import access
from tournaments.services.schedule import locked

MAX_PHONES: Final = 12  # at one table


def phone_of(organiser: User) -> str:
    """An organiser's hands follow their account. No player's phone can have this name, as it has a space."""
    return f"organiser {organiser.pk}"


def hand_in(seen: Sheet, phone: str, *, seat: int, scores: list[int], lineup: str) -> None:
    """Hands in a player's version of the round's scores, in place of any that this phone sent before.

    To confirm is to hand in the same. They count once two phones have, for two seats, and no phone says otherwise.
    """
    scoring.check(scores)
    with _editing(seen, phone, lineup) as (sheet, report):
        if (report.seat, report.scores) == (seat, scores):
            return
        others = [other for other in sheet.handed_in if other is not report]
        if report.pk:
            report.delete()
        report.seat, report.scores, report.overruled, report.made_at = seat, scores, False, timezone.now()
        report.save()
        is_agreed = all(other.scores == scores for other in others) and any(other.seat != seat for other in others)
        if is_agreed and sheet.table.scores is None:
            sheet.table.scores = scores
            sheet.table.save(update_fields=["scores"])


def put_hand(
    seen: Sheet, phone: str, *, number: int, answers: Mapping[str, str], lineup: str, organiser: User | None = None
) -> None:
    """Adds the phone's next hand, or replaces an earlier one. So a form that is sent twice counts once."""
    hand = scoring.scored_hand(seen, answers)
    scoring.check_hand_count(seen, number)
    with _editing(seen, phone, lineup, organiser) as (_sheet, report):
        report.hands[number - 1 : number] = [hand]
        report.save()


def remove_hand(seen: Sheet, phone: str, *, number: int, lineup: str, organiser: User | None = None) -> None:
    """Removes the phone's last hand, if that still has this number."""
    with _editing(seen, phone, lineup, organiser) as (_sheet, report):
        if len(report.hands) == number:
            report.hands.pop()
            if report.hands or report.scores:
                report.save()
            else:
                report.delete()


def put_hands(
    seen: Sheet, phone: str, hands: Sequence[Mapping[str, str]], *, organiser: User | None = None
) -> list[int]:
    """Replaces all the phone's hands, and returns their totals."""
    scoring.check_hand_count(seen, len(hands))
    scored = [scoring.scored_hand(seen, answers) for answers in hands]
    with _editing(seen, phone, seen.lineup, organiser) as (_sheet, report):
        report.hands = scored
        report.save()
    return report.totals


@contextmanager
def _editing(seen: Sheet, phone: str, lineup: str, organiser: User | None = None) -> Iterator[tuple[Sheet, Report]]:
    with locked(seen.tournament.id) as tournament:
        sheet = selectors.sheet_of(tournament, seen.table.public_id)
        report = sheet.report_of(phone)
        if organiser:
            access.require_organiser(tournament.club, organiser)
        elif not sheet.is_open:
            raise Conflict("round_closed", _("This round is over. Only an organiser can change its scores now."))
        elif report.pk is None and len(sheet.reports) >= MAX_PHONES:
            raise Conflict("too_many_phones", _("Too many phones have used this sheet. Take it to the organiser."))
        scoring.require_lineup(sheet, lineup)
        yield sheet, report
