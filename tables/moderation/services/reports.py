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
MOST_FROM_AN_ADDRESS: Final = 100  # in an hour too, since guests are free to make
_LINES_QUOTED: Final = 50
_QUOTED: Final = ("author_id", "preset", "text", "said_at")

_HOUR: Final = timedelta(hours=1)

NAMES.update({"uphold_report": gettext_lazy("Upheld a report"), "dismiss_report": gettext_lazy("Dismissed a report")})


def open_count() -> int:
    return Report.objects.filter(status=Report.Status.OPEN).count()


def has_open_case(user: User) -> bool:
    """Under a sanction or an open report, or one upheld so lately that a sanction may follow."""
    just_upheld = Q(status=Report.Status.UPHELD, closed_at__gt=timezone.now() - timedelta(days=1))
    reports = Report.objects.filter(Q(status=Report.Status.OPEN) | just_upheld, subject=user)
    return reports.exists() or user.sanctions.in_force().exists()


def forget(user: User) -> None:
    """Deletes what moderators know of a deleted account."""
    Report.objects.filter(subject=user).delete()
    user.sanctions.all().delete()


def people_at(table: Table, reporter: User) -> QuerySet[User]:
    """Whom they can report: all others who sit or have played there, and any in a chat that is open to them."""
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
    """About the latest deal, unless one is named. Sent again while it is open, it adds the newer chat to the first."""
    subject = people_at(table, reporter).filter(pk=user).first()
    if subject is None:
        raise InvalidField("user", "not_at_this_table", _("Choose someone else who played or spoke at this table."))
    about = {"subject": subject, "subject_name": subject.display_name, "table": table}
    complaint = {**about, "hand": _hand(table, deal_number), "reason": reason, "comment": comment}
    with writing():
        lock_active(reporter)  # also so that reports sent at once all count
        own = Report.objects.filter(reporter=reporter)
        report = own.select_for_update().filter(status=Report.Status.OPEN, **complaint).first()
        if report is None:
            _check_pace(request, own)
            report = Report.objects.create(reporter=reporter, **complaint)
        _quote_chat(report, _chat_for(table, reporter))
    return report


def shown_to(moderator: User) -> QuerySet[Report]:
    """A moderator never learns who has reported them. A superuser sees all, or a lone one's would stay open."""
    require_moderator(moderator)
    reports = Report.objects.select_related("reporter", "subject")
    return reports if moderator.is_superuser else reports.exclude(subject=moderator)


def close(moderator: User, report: Report, status: Report.Status) -> None:
    """The first verdict stands."""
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


def _check_pace(request: HttpRequest, own: QuerySet[Report]) -> None:
    seconds = int(_HOUR.total_seconds())
    if (
        own.filter(created_at__gt=timezone.now() - _HOUR).count() >= MOST_IN_AN_HOUR
        or limits.increase_counter(f"reports:{limits.address_of(request)}", seconds) > MOST_FROM_AN_ADDRESS
    ):
        raise Throttled("too_many_attempts", _("You have sent many reports. Please try again in an hour."), seconds)


def _chat_for(table: Table, reporter: User) -> QuerySet[Line]:
    """A stranger's report must not open a private room's chat, not even to moderators."""
    return Line.objects.filter(table=table) if was_there(table, reporter) else Line.objects.none()


def _quote_chat(report: Report, chat: QuerySet[Line]) -> None:
    """Adds the last lines that it lacks: the table's, and the subject's own, which others' talk cannot push out."""
    said = chat.order_by("-pk")
    last, own = (lines.values("pk")[:_LINES_QUOTED] for lines in (said, said.filter(author=report.subject)))
    recent = chat.filter(Q(pk__in=last) | Q(pk__in=own)).order_by("pk")
    missing = Counter(recent.values_list(*_QUOTED)) - Counter(report.lines.values_list(*_QUOTED))
    QuotedLine.objects.bulk_create(
        QuotedLine(report=report, **dict(zip(_QUOTED, line, strict=True))) for line in missing.elements()
    )
