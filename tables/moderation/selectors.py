"""Queries for moderation: the reports and findings that a moderator sees, and the hands to scan for collusion."""

from collections.abc import Iterable
from datetime import timedelta
from itertools import groupby
from typing import Final

from django.db.models import Exists, F, Func, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.sanctions.selectors import require_moderator
from tables.chat.models import Line
from tables.live import lag
from tables.models import Table
from tables.moderation.collusion import PlayedHand, Player
from tables.moderation.models import Finding, Report
from tables.ratings.models import CountedHand, Result, Role
from tables.selectors import is_outsider

SCAN_WINDOW: Final = timedelta(days=30)
MAX_SCANNED_HANDS: Final = 30_000
_MIN_HANDS: Final = 10  # fewer hands cannot show any sign


def open_report_count() -> int:
    return Report.objects.filter(status=Report.Status.OPEN).count()


def has_open_case(user: User) -> bool:
    """Whether the user has a sanction, an open report, or a report upheld so recently that a sanction may follow."""
    just_upheld = Q(status=Report.Status.UPHELD, closed_at__gt=timezone.now() - timedelta(days=1))
    reports = Report.objects.filter(Q(status=Report.Status.OPEN) | just_upheld, subject=user)
    return reports.exists() or user.sanctions.in_force().exists()


def people_at(table: Table, reporter: User) -> QuerySet[User]:
    """Returns whom the reporter can report: the table's other players, and the authors of chat that they can read."""
    played = {player["user"] for players in table.hands.values_list("players", flat=True) for player in players}
    seated = table.seats.values_list("user", flat=True)
    spoke = quotable_chat(table, reporter).values_list("author", flat=True).distinct()
    people = User.objects.filter(pk__in={*played, *seated, *spoke} - {None}, erased_at=None, merged_into=None)
    return people.exclude(pk=reporter.pk).order_by("pk")


def reports_for(moderator: User) -> QuerySet[Report]:
    """Returns the reports that this moderator may see.

    Moderators do not see reports about themselves. Superusers do, or on a site with one moderator those would stay open
    forever.
    """
    require_moderator(moderator)
    reports = Report.objects.select_related("reporter", "subject")
    return reports if moderator.is_superuser else reports.exclude(subject=moderator)


def findings_for(moderator: User) -> QuerySet[Finding]:
    """Returns the findings for this moderator, strongest first. A dismissed one returns when its sample doubles."""
    require_moderator(moderator)
    waiting = Finding.objects.filter(Q(dismissed_at_sample=None) | Q(sample__gte=2 * F("dismissed_at_sample")))
    if not moderator.is_superuser:
        waiting = waiting.exclude(first=moderator).exclude(second=moderator)
    return waiting.select_related("first", "second").order_by("-strength", "pk")


def with_shared_hands(findings: Iterable[Finding]) -> list[tuple[Finding, int]]:
    """Adds the number of hands that each pair has ever played at one table, on either side, in one query.

    It is counted when it is shown, so it follows every new hand, void and merge.
    """
    findings = list(findings)
    with_second = Result.objects.filter(user=OuterRef(OuterRef("second")), counted=OuterRef("counted"))
    shared = Result.objects.filter(Exists(with_second), user=OuterRef("first"), counted__voided=False)
    rows = Finding.objects.filter(pk__in=[finding.pk for finding in findings])
    counts = dict(rows.annotate(hands=shared.values(hands=Func("pk", function="COUNT"))).values_list("pk", "hands"))
    return [(finding, counts[finding.pk]) for finding in findings if finding.pk in counts]


def quotable_chat(table: Table, reporter: User) -> QuerySet[Line]:
    """Returns the chat that a report may quote. An outsider's report must not expose a private room's chat."""
    return Line.objects.none() if is_outsider(table, reporter) else Line.objects.filter(table=table)


def has_enough_hands() -> bool:
    return CountedHand.objects.all()[_MIN_HANDS - 1 :].exists()


def recent_hands() -> list[PlayedHand]:
    """Returns the hands to scan. They are limited by id first, so the cost does not grow with the site's age."""
    newest = CountedHand.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
    results = Result.objects.filter(
        counted__gt=newest - MAX_SCANNED_HANDS,
        counted__voided=False,
        counted__hand__ended_at__gt=timezone.now() - SCAN_WINDOW,
        role__in=Role.values,
        user__erased_at=None,
    )
    table = "counted__hand__table"
    rows = results.order_by("counted").values_list(
        *("counted", table, "game", "counted__variant", f"{table}__created_at", f"{table}__host", f"{table}__script"),
        *("user", "role", "score"),
    )
    hands = []
    for (_id, table_id, game, variant, created_at, host, script), seats in groupby(rows.iterator(), lambda r: r[:-3]):
        lag.give_way()
        players = tuple(Player(user, role == Role.LANDLORD, score) for *_hand, user, role, score in seats)
        was_matched = host is None and script is None
        hands.append(
            PlayedHand(table_id, f"{game}:{variant}", created_at.timestamp() if was_matched else None, players)
        )
    return hands
