"""Filing and closing reports, and scanning for signs of collusion."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta
from typing import Final

from django.db.models import F, Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.common import limits
from accounts.common.errors import InvalidField, Missing, Throttled
from accounts.common.transactions import write_transaction
from accounts.models import User
from accounts.sanctions.services import lock_active
from accounts.site.services import ACTION_LABELS, write_audit_log
from tables.chat.models import Line
from tables.models import Hand, Table
from tables.moderation import collusion
from tables.moderation.collusion import PlayedHand, Sign
from tables.moderation.models import Finding, QuotedLine, Report
from tables.moderation.selectors import SCAN_WINDOW, findings_for, people_at, quotable_chat, recent_hands, reports_for

MAX_REPORTS_PER_HOUR: Final = 10
MAX_REPORTS_PER_ADDRESS: Final = 100  # also per hour; anyone can create many guests
_MAX_QUOTED_LINES: Final = 50
_QUOTED_FIELDS: Final = ("author_id", "preset", "text", "said_at")
_HOUR: Final = timedelta(hours=1)

_DETECTORS: Final[dict[str, Callable[[Sequence[PlayedHand]], Iterable[Sign]]]] = {
    Finding.Kind.TOGETHER: collusion.signs_of_meeting,
    Finding.Kind.FLOW: collusion.signs_of_flow,
    Finding.Kind.SOFT_PLAY: collusion.signs_of_soft_play,
}


ACTION_LABELS.update(
    {
        "uphold_report": gettext_lazy("Upheld a report"),
        "dismiss_report": gettext_lazy("Dismissed a report"),
        "dismiss_finding": gettext_lazy("Dismissed a sign of collusion"),
    }
)


def file_report(
    request: HttpRequest,
    reporter: User,
    table: Table,
    *,
    user: int | str,
    reason: str,
    comment: str = "",
    deal_number: int | None = None,
) -> Report:
    """Reports a user at a table, about the latest deal unless `deal_number` is given.

    Sending the same report while it is still open only adds the newer chat lines to it.
    """
    subject = people_at(table, reporter).filter(pk=user).first()
    if subject is None:
        raise InvalidField("user", "not_at_this_table", _("Choose someone else who played or spoke at this table."))
    about = {"subject": subject, "subject_name": subject.display_name, "table": table}
    complaint = {**about, "hand": _hand(table, deal_number), "reason": reason, "comment": comment}
    with write_transaction():
        lock_active(reporter)  # this lock also makes the rate limit count concurrent requests
        own = Report.objects.filter(reporter=reporter)
        report = own.select_for_update().filter(status=Report.Status.OPEN, **complaint).first()
        if report is None:
            _check_rate_limit(request, own)
            report = Report.objects.create(reporter=reporter, **complaint)
        _quote_chat(report, quotable_chat(table, reporter))
    return report


def close_report(moderator: User, report: Report, status: Report.Status) -> None:
    """Upholds or dismisses a report. A report that is already closed keeps its first verdict."""
    still_open = reports_for(moderator).filter(pk=report.pk, status=Report.Status.OPEN)
    with write_transaction():
        if still_open.update(status=status, closed_by=moderator, closed_at=timezone.now()):
            write_audit_log(moderator, "uphold_report" if status == Report.Status.UPHELD else "dismiss_report", report)


def delete_case_history(user: User) -> None:
    """Deletes the reports and sanctions about a deleted account."""
    Report.objects.filter(subject=user).delete()
    user.sanctions.all().delete()


def scan_for_collusion() -> None:
    """Looks for signs of collusion in the recent hands, and stores them. It is safe to run at any time.

    A finding that the hands no longer support is deleted, unless it was dismissed.
    """
    hands, began_at = recent_hands(), timezone.now()
    found = [(kind, sign) for kind, detect in _DETECTORS.items() for sign in detect(hands)]
    with write_transaction():
        for kind, sign in found:
            figures = {**sign._asdict(), "found_at": began_at}
            pair = {"first_id": figures.pop("first"), "second_id": figures.pop("second")}
            Finding.objects.update_or_create(kind=kind, **pair, defaults=figures)
        Finding.objects.filter(found_at__lt=began_at, dismissed_at_sample=None).delete()
        Finding.objects.filter(found_at__lt=began_at - SCAN_WINDOW).delete()


def dismiss_finding(moderator: User, finding: Finding) -> None:
    with write_transaction():
        if findings_for(moderator).filter(pk=finding.pk).update(dismissed_at_sample=F("sample")):
            write_audit_log(
                moderator, "dismiss_finding", finding.first, kind=finding.kind, other=str(finding.second_id)
            )


def _hand(table: Table, deal_number: int | None) -> Hand | None:
    hands = table.hands.order_by("deal_number")
    if deal_number is None:
        return hands.last()
    if hand := hands.filter(deal_number=deal_number).first():
        return hand
    raise Missing("no_such_hand", _("This table has no such hand."))


def _check_rate_limit(request: HttpRequest, own: QuerySet[Report]) -> None:
    seconds = int(_HOUR.total_seconds())
    if (
        own.filter(created_at__gt=timezone.now() - _HOUR).count() >= MAX_REPORTS_PER_HOUR
        or limits.increase_counter(f"reports:{limits.address_of(request)}", seconds) > MAX_REPORTS_PER_ADDRESS
    ):
        raise Throttled("too_many_attempts", _("You have sent many reports. Please try again in an hour."), seconds)


def _quote_chat(report: Report, chat: QuerySet[Line]) -> None:
    """Copies into the report the recent chat lines that it does not have yet.

    The subject's own last lines are taken separately, so that other people's chat cannot push them out.
    """
    said = chat.order_by("-pk")
    last, own = (lines.values("pk")[:_MAX_QUOTED_LINES] for lines in (said, said.filter(author=report.subject)))
    recent = chat.filter(Q(pk__in=last) | Q(pk__in=own)).order_by("pk")
    missing = Counter(recent.values_list(*_QUOTED_FIELDS)) - Counter(report.lines.values_list(*_QUOTED_FIELDS))
    QuotedLine.objects.bulk_create(
        QuotedLine(report=report, **dict(zip(_QUOTED_FIELDS, line, strict=True))) for line in missing.elements()
    )
