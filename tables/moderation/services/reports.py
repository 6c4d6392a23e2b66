"""Reporting someone, and what becomes of a report."""

from collections import Counter
from datetime import timedelta
from typing import Final

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.common import limits
from accounts.common.errors import InvalidField, Missing, Throttled
from accounts.common.transactions import writing
from accounts.models import User
from accounts.sanctions.selectors import lock_active, require_moderator
from accounts.site.services import NAMES, write_audit_log
from tables.chat.models import Line
from tables.models import Hand, Table
from tables.moderation.models import QuotedLine, Report
from tables.selectors import was_there

MOST_IN_AN_HOUR: Final = 10
MOST_FROM_AN_ADDRESS: Final = 100  # also per hour; anyone can create many guests
_MAX_QUOTED_LINES: Final = 50
_QUOTED_FIELDS: Final = ("author_id", "preset", "text", "said_at")

_HOUR: Final = timedelta(hours=1)

NAMES.update({"uphold_report": gettext_lazy("Upheld a report"), "dismiss_report": gettext_lazy("Dismissed a report")})


def open_count() -> int:
    return Report.objects.filter(status=Report.Status.OPEN).count()


def has_open_case(user: User) -> bool:
    """Whether the user has a sanction, an open report, or a report upheld so recently that a sanction may follow."""
    just_upheld = Q(status=Report.Status.UPHELD, closed_at__gt=timezone.now() - timedelta(days=1))
    reports = Report.objects.filter(Q(status=Report.Status.OPEN) | just_upheld, subject=user)
    return reports.exists() or user.sanctions.in_force().exists()


def forget(user: User) -> None:
    """Deletes the reports and sanctions about a deleted account."""
    Report.objects.filter(subject=user).delete()
    user.sanctions.all().delete()


def people_at(table: Table, reporter: User) -> QuerySet[User]:
    """Returns whom the reporter can report: the table's other players, and the authors of chat that they can read."""
    played = {player["user"] for players in table.hands.values_list("players", flat=True) for player in players}
    seated = table.seats.values_list("user", flat=True)
    spoke = _chat_for(table, reporter).values_list("author", flat=True).distinct()
    people = User.objects.filter(pk__in={*played, *seated, *spoke} - {None}, erased_at=None, merged_into=None)
    return people.exclude(pk=reporter.pk).order_by("pk")


def file(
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
    with writing():
        lock_active(reporter)  # this lock also makes the rate limit count concurrent requests
        own = Report.objects.filter(reporter=reporter)
        report = own.select_for_update().filter(status=Report.Status.OPEN, **complaint).first()
        if report is None:
            _check_rate_limit(request, own)
            report = Report.objects.create(reporter=reporter, **complaint)
        _quote_chat(report, _chat_for(table, reporter))
    return report


def shown_to(moderator: User) -> QuerySet[Report]:
    """Returns the reports that this moderator may see.

    Moderators do not see reports about themselves. Superusers do, or on a site with one moderator those would stay open
    forever.
    """
    require_moderator(moderator)
    reports = Report.objects.select_related("reporter", "subject")
    return reports if moderator.is_superuser else reports.exclude(subject=moderator)


def close(moderator: User, report: Report, status: Report.Status) -> None:
    """Upholds or dismisses a report. A report that is already closed keeps its first verdict."""
    still_open = shown_to(moderator).filter(pk=report.pk, status=Report.Status.OPEN)
    with writing():
        if still_open.update(status=status, closed_by=moderator, closed_at=timezone.now()):
            write_audit_log(moderator, "uphold_report" if status == Report.Status.UPHELD else "dismiss_report", report)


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
        own.filter(created_at__gt=timezone.now() - _HOUR).count() >= MOST_IN_AN_HOUR
        or limits.increase_counter(f"reports:{limits.address_of(request)}", seconds) > MOST_FROM_AN_ADDRESS
    ):
        raise Throttled("too_many_attempts", _("You have sent many reports. Please try again in an hour."), seconds)


def _chat_for(table: Table, reporter: User) -> QuerySet[Line]:
    """Returns the chat that a report may quote. An uninvited reporter must not expose a private room's chat."""
    return Line.objects.filter(table=table) if was_there(table, reporter) else Line.objects.none()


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
