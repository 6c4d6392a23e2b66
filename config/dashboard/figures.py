"""All that the dashboard and /metrics show, read in a fixed number of queries. No card or seed is ever loaded."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Final, NamedTuple

from django.db.models import Count, Min, Q
from django.db.models.fields.json import KT
from django.utils import timezone

from config.celery import QUEUES
from config.dashboard import beats, days, ledger, online, stuck, workload
from engine.catalog import GAMES
from tables.models import Hand, Table, Work
from tables.moderation import reports
from tournaments.models import Tournament

_DUE_WITHIN: Final = timedelta(hours=24)


class GameTables(NamedTuple):
    playing: int
    waiting: int


class Queue(NamedTuple):
    depth: int | None  # None while the broker is away
    beat_age: float | None


class StuckTable(NamedTuple):
    id: str
    is_damaged: bool
    work: str = ""
    overdue: float = 0


@dataclass(frozen=True, kw_only=True)
class Figures:
    """Ages are in seconds. A beat that was never heard has none."""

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
    bot_time: workload.BotTime
    unsettled_hands: int
    unsettled_age: float
    ledger: ledger.Check
    ledger_age: float | None
    stuck_tables: list[StuckTable]


def gather() -> Figures:
    overdue, depths, check, tournaments = stuck.overdue_tables(), workload.depths(), ledger.latest(), _tournaments()
    late_turns = (each.since for each in overdue if each.work in (Work.BOT_TURN, Work.TIME_OUT))
    ended = Hand.objects.filter(settled_at=None, ended_at__isnull=False)
    unsettled = ended.aggregate(count=Count("*"), oldest=Min("ended_at"))
    return Figures(
        at=timezone.now(),
        people_online=online.count(),
        tables=_tables_by_game(),
        hands=days.hands(),
        sign_ups=days.sign_ups(),
        running_tournaments=[each for each in tournaments if each.status == Tournament.Status.RUNNING],
        due_tournaments=[each for each in tournaments if each.status == Tournament.Status.SCHEDULED],
        late_tournaments=stuck.overdue_tournaments(stuck.STUCK_AFTER),
        open_reports=reports.open_count(),
        sweeper_age=_age(beats.of_sweeper()),
        queues={queue: Queue(depths.get(queue), _age(beats.of_worker(queue))) for queue in QUEUES},
        overdue_turn=_age(next(late_turns, None)) or 0,
        bot_time=workload.bot_time(),
        unsettled_hands=unsettled["count"],
        unsettled_age=_age(unsettled["oldest"]) or 0,
        ledger=check,
        ledger_age=_age(check.at),
        stuck_tables=_stuck_tables(overdue),
    )


def _tables_by_game() -> dict[str, GameTables]:
    groups = stuck.live_tables().annotate(game=KT("rules__game")).values_list("game", "status")
    counts = {(game, status): count for game, status, count in groups.annotate(count=Count("*"))}
    return {
        game: GameTables(counts.get((game, Table.Status.PLAYING), 0), counts.get((game, Table.Status.WAITING), 0))
        for game in GAMES
    }


def _tournaments() -> list[Tournament]:
    due = Q(status=Tournament.Status.SCHEDULED, starts_at__lt=timezone.now() + _DUE_WITHIN)
    current = Tournament.objects.filter(Q(status=Tournament.Status.RUNNING) | due).order_by("starts_at")
    return list(current.only("name", "status", "paused", "starts_at", "round_number", "round_count"))


def _stuck_tables(overdue: list[stuck.Overdue]) -> list[StuckTable]:
    """The damaged first: the rest may yet come right by themselves."""
    found = {table_id: StuckTable(table_id, is_damaged=True) for table_id in stuck.damaged_tables()}
    now = timezone.now()
    for table_id, work, since in overdue:
        if now - since > stuck.STUCK_AFTER:
            found.setdefault(table_id, StuckTable(table_id, False, work, (now - since).total_seconds()))
    return list(found.values())


def _age(moment: datetime | None) -> float | None:
    return max(0, (timezone.now() - moment).total_seconds()) if moment else None
