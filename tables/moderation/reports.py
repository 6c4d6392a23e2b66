"""Reporting someone, and what becomes of a report."""

from datetime import timedelta
from typing import Final

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.sanctions import roles
from accounts.site import audit, counters
from accounts.site.errors import Missing, Throttled
from accounts.site.fields import InvalidField
from accounts.site.transactions import lock_account, writing
from tables.chat.models import Line
from tables.models import Hand, Table
from tables.moderation.models import QuotedLine, Report

MOST_IN_AN_HOUR: Final = 10
MOST_FROM_AN_ADDRESS: Final = 100  # in an hour too, since guests are free to make
_LINES_QUOTED: Final = 50

_HOUR: Final = timedelta(hours=1)

audit.NAMES.update(
    {"uphold_report": gettext_lazy("Upheld a report"), "dismiss_report": gettext_lazy("Dismissed a report")}
)


def open_count() -> int:
    return Report.objects.filter(status=Report.Status.OPEN).count()


def people_at(table: Table, reporter: User) -> QuerySet[User]:
    """Whom they can report: all others who sit, have played or have spoken there."""
    played = {player["user"] for players in table.hands.values_list("players", flat=True) for player in players}
    seated = table.seats.values_list("user", flat=True)
    spoke = Line.objects.filter(table=table).values_list("author", flat=True).distinct()
    people = User.objects.filter(pk__in={*played, *seated, *spoke} - {None}, erased_at=None)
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
    """About the latest deal, unless one is named. The same report is stored once while it is open."""
    subject = people_at(table, reporter).filter(pk=user).first()
    if subject is None:
        raise InvalidField("user", "not_at_this_table", _("Choose someone else who played or spoke at this table."))
    complaint = {"table": table, "hand": _hand(table, deal_number), "reason": reason, "comment": comment}
    with writing():
        lock_account(reporter.pk)  # so that reports sent at once all count
        own = Report.objects.filter(reporter=reporter)
        if earlier := own.filter(subject=subject, status=Report.Status.OPEN, **complaint).first():
            return earlier
        _check_pace(request, own)
        report = Report.objects.create(
            reporter=reporter, subject=subject, subject_name=subject.display_name, **complaint
        )
        _quote_chat(report)
    return report


def shown_to(moderator: User) -> QuerySet[Report]:
    """A moderator never learns who has reported them. A superuser sees all, or a lone one's would stay open."""
    roles.require_moderator(moderator)
    reports = Report.objects.select_related("reporter", "subject")
    return reports if moderator.is_superuser else reports.exclude(subject=moderator)


def close(moderator: User, report: Report, status: Report.Status) -> None:
    """The first verdict stands."""
    still_open = shown_to(moderator).filter(pk=report.pk, status=Report.Status.OPEN)
    with writing():
        if still_open.update(status=status, closed_by=moderator, closed_at=timezone.now()):
            audit.record(moderator, "uphold_report" if status == Report.Status.UPHELD else "dismiss_report", report)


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
        or counters.increase(f"reports:{counters.address_of(request)}", seconds) > MOST_FROM_AN_ADDRESS
    ):
        raise Throttled("too_many_attempts", _("You have sent many reports. Please try again in an hour."), seconds)


def _quote_chat(report: Report) -> None:
    """The table's last lines, and the subject's own, so that others' talk cannot push those out."""
    said = Line.objects.filter(table=report.table).order_by("-pk")
    last, own = (lines.values("pk")[:_LINES_QUOTED] for lines in (said, said.filter(author=report.subject)))
    QuotedLine.objects.bulk_create(
        QuotedLine(report=report, author_id=line.author_id, preset=line.preset, text=line.text, said_at=line.said_at)
        for line in Line.objects.filter(Q(pk__in=last) | Q(pk__in=own)).order_by("pk")
    )
