"""The site's activity and health, read in a fixed number of queries. No card or seed is ever loaded."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Final, NamedTuple

from django.core.cache import cache
from django.db import InterfaceError, OperationalError
from django.db.models import Count, Func, Min, Q, Value
from django.db.models.fields.json import KT
from django.utils import timezone

from accounts.models import User
from config.celery import QUEUES
from config.ops.metrics import checks, processes, usage
from config.ops.metrics.checks import STUCK_AFTER, LedgerCheck, Overdue
from config.ops.metrics.days import last_days
from config.ops.metrics.processes import BotTime, WebLoad
from engine.catalog import GAMES
from tables.models import Hand, Table, Work
from tables.moderation.selectors import open_report_count
from tournaments.models import Tournament

_COMMITTED_WITHIN: Final = timedelta(minutes=1)  # of a hand's `ended_at`
_RECOUNT_AFTER_SECONDS: Final = 24 * 3600
_DUE_WITHIN: Final = timedelta(hours=24)


class GameTables(NamedTuple):
    playing: int
    waiting: int


class Queue(NamedTuple):
    depth: int | None  # None if the broker is down
    beat_age: float | None  # since a worker last ran a ping from this queue


class StuckTable(NamedTuple):
    id: str
    is_damaged: bool
    work: str = ""
    overdue: float = 0


@dataclass(frozen=True, kw_only=True)
class Figures:
    """An age is in seconds, or None for something that has never happened."""

    at: datetime
    people_online: int
    tables: dict[str, GameTables]
    hands: dict[date, int]
    sign_ups: dict[date, int]
    running_tournaments: list[Tournament]
    due_tournaments: list[Tournament]
    late_tournaments: list[str]
    open_reports: int
    sweeper_age: float | None
    queues: dict[str, Queue]
    overdue_turn: float
    late_work: dict[str, float]  # by `Work`: how late the latest table is
    web_load: WebLoad
    bot_time: BotTime
    unsettled_hands: int
    unsettled_age: float
    ledger: LedgerCheck
    ledger_age: float | None
    stuck_tables: list[StuckTable]


def refresh() -> None:
    """Do the work that is too slow for a page, and cache the results for `gather`."""
    with suppress(OperationalError, InterfaceError):  # the sweeper already logs that the database is down
        checks.look_for_damage()
        checks.check_ledger()
        hands_by_day()
        usage.current()


def gather() -> Figures:
    overdue, depths, check, tournaments = (
        checks.overdue_tables(),
        processes.queue_depths(),
        checks.latest_ledger_check(),
        _tournaments(),
    )
    late_turns = (each.since for each in overdue if each.work in (Work.BOT_TURN, Work.TIME_OUT))
    ended = Hand.objects.filter(settled_at=None, ended_at__isnull=False)
    unsettled = ended.aggregate(count=Count("*"), oldest=Min("ended_at"))
    return Figures(
        at=timezone.now(),
        people_online=processes.count_online(),
        tables=_tables_by_game(),
        hands=hands_by_day(),
        sign_ups=sign_ups_by_day(),
        running_tournaments=[each for each in tournaments if each.status == Tournament.Status.RUNNING],
        due_tournaments=[each for each in tournaments if each.status == Tournament.Status.SCHEDULED],
        late_tournaments=checks.overdue_tournaments(STUCK_AFTER),
        open_reports=open_report_count(),
        sweeper_age=_age(processes.sweeper_last_ran()),
        queues={queue: Queue(depths.get(queue), _age(processes.worker_last_ran(queue))) for queue in QUEUES},
        overdue_turn=_age(next(late_turns, None)) or 0,
        late_work={work.value: _age(next((o.since for o in overdue if o.work == work), None)) or 0 for work in Work},
        web_load=processes.web_load(),
        bot_time=processes.bot_time(),
        unsettled_hands=unsettled["count"],
        unsettled_age=_age(unsettled["oldest"]) or 0,
        ledger=check,
        ledger_age=_age(check.at),
        stuck_tables=_stuck_tables(overdue),
    )


def hands_by_day() -> dict[date, int]:
    """The hands that ended on each of the last days, oldest first.

    The cache holds each day's count and the time that it reaches, so only newer hands need counting.
    """
    days, committed_until = last_days(), timezone.now() - _COMMITTED_WITHIN
    keys = {day: f"hands:{span.start.isoformat()}" for day, span in days.items()}
    cached = cache.get_many(keys.values())
    counts = {}
    for day, span in days.items():
        until, count = cached.get(keys[day], (span.start, 0))
        if until < (further := min(span.end, committed_until)):
            until, count = further, count + _hands_between(until, further)
            cache.set(keys[day], (until, count), _RECOUNT_AFTER_SECONDS)
        counts[day] = count + (_hands_between(until, span.end) if until < span.end else 0)
    return counts


def sign_ups_by_day() -> dict[date, int]:
    """Oldest first. This is not cached, because a guest who signs up today counts on the day of their first visit."""
    members = User.objects.filter(is_guest=False, is_bot=False)
    first, *others = (  # a range of the index for each day, so that a member is read once
        members.filter(date_joined__gte=span.start, date_joined__lt=span.end).values_list(
            Value(day.isoformat()), Func("pk", function="COUNT")
        )
        for day, span in last_days().items()
    )
    return {date.fromisoformat(day): count for day, count in sorted(first.union(*others, all=True))}


def _hands_between(start: datetime, end: datetime) -> int:
    return Hand.objects.filter(counts=True, ended_at__gte=start, ended_at__lt=end).count()


def _tables_by_game() -> dict[str, GameTables]:
    groups = checks.live_tables().annotate(game=KT("rules__game")).values_list("game", "status")
    counts = {(game, status): count for game, status, count in groups.annotate(count=Count("*"))}
    return {
        game: GameTables(counts.get((game, Table.Status.PLAYING), 0), counts.get((game, Table.Status.WAITING), 0))
        for game in GAMES
    }


def _tournaments() -> list[Tournament]:
    due = Q(status=Tournament.Status.SCHEDULED, starts_at__lt=timezone.now() + _DUE_WITHIN)
    current = Tournament.objects.filter(Q(status=Tournament.Status.RUNNING) | due).order_by("starts_at")
    return list(current.only("name", "status", "paused", "starts_at", "round_number", "round_count"))


def _stuck_tables(overdue: list[Overdue]) -> list[StuckTable]:
    """Damaged tables come first, because the others may still recover by themselves."""
    found = {table_id: StuckTable(table_id, is_damaged=True) for table_id in checks.damaged_tables()}
    now = timezone.now()
    for table_id, work, since in overdue:
        if now - since > STUCK_AFTER:
            found.setdefault(table_id, StuckTable(table_id, False, work, (now - since).total_seconds()))
    return list(found.values())


def _age(moment: datetime | None) -> float | None:
    return max(0, (timezone.now() - moment).total_seconds()) if moment else None
