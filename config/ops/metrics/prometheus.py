"""The figures in Prometheus's text format."""

import os
from collections.abc import Iterator, Mapping
from datetime import date
from math import inf, nan
from typing import TypeVar

from django.http import HttpRequest
from django.utils.crypto import constant_time_compare, salted_hmac
from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from config.ops.metrics.figures import Figures
from config.ops.metrics.usage import Usage
from config.server import tuning

T = TypeVar("T")


def token() -> str:
    """The bearer token for /metrics. By default it is derived from the secret key, so every process has the same."""
    given = os.environ.get("DIZHU_METRICS_TOKEN", "").strip()
    return given or salted_hmac("dizhu.metrics", "", algorithm="sha256").hexdigest()


def has_valid_token(request: HttpRequest) -> bool:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    return scheme.lower() == "bearer" and constant_time_compare(given.strip(), token())


def exposition(figures: Figures, usage: Usage) -> bytes:
    registry = CollectorRegistry()
    registry.register(_Gauges(figures, usage))
    return generate_latest(registry)


class _Gauges(Collector):
    def __init__(self, figures: Figures, usage: Usage) -> None:
        self._figures, self._usage = figures, usage

    def collect(self) -> Iterator[GaugeMetricFamily]:
        yield from _activity(self._figures)
        yield from _health(self._figures)
        yield from _load(self._figures)
        yield from _people(self._usage)
        yield from _waits(self._usage)
        yield from _clients(self._usage)


def _activity(figures: Figures) -> Iterator[GaugeMetricFamily]:
    yield _gauge("people_online", "People heard from in the last minute.", figures.people_online)
    tables = GaugeMetricFamily("dizhu_tables", "Live tables.", labels=["game", "status"])
    for game, counts in figures.tables.items():
        for status, count in counts._asdict().items():
            tables.add_metric([game, status], count)
    yield tables
    yield _gauges("hands", "Hands ended on a day in the site's zone.", "days_ago", _by_days_ago(figures.hands))
    yield _gauges("sign_ups", "Members who joined on such a day.", "days_ago", _by_days_ago(figures.sign_ups))
    tournaments = {
        "running": len(figures.running_tournaments),
        "due": len(figures.due_tournaments),
        "late": len(figures.late_tournaments),
    }
    yield _gauges("tournaments", "Running, due within 24 hours, and waiting for the server.", "state", tournaments)
    yield _gauge("open_reports", "Reports that wait for a moderator.", figures.open_reports)


def _health(figures: Figures) -> Iterator[GaugeMetricFamily]:
    beats = {name: _or_never(queue.beat_age) for name, queue in figures.queues.items()}
    depths = {name: nan if queue.depth is None else queue.depth for name, queue in figures.queues.items()}
    damaged = sum(table.is_damaged for table in figures.stuck_tables)
    stuck = {"damaged": damaged, "overdue": len(figures.stuck_tables) - damaged}
    bots, ledger = figures.bot_time, figures.ledger
    balances = 0 if ledger.unbalanced else 1 if ledger.is_whole else nan
    yield _gauge("sweeper_beat_age_seconds", "Since the sweeper's last beat.", _or_never(figures.sweeper_age))
    yield _gauges("worker_beat_age_seconds", "Since a worker last answered on the queue.", "queue", beats)
    yield _gauges("queue_depth", "Tasks that no worker has begun.", "queue", depths)
    yield _gauge("oldest_overdue_turn_seconds", "How late the latest bot turn or time-out is.", figures.overdue_turn)
    yield _gauges("stuck_tables", "Tables that need the operator.", "reason", stuck)
    yield _gauge("bot_turns", "Bot turns in the last five minutes.", bots.turns)
    yield _gauges("bot_turn_seconds", "The time that they took.", "of", {"mean": bots.mean, "longest": bots.longest})
    yield _gauge("unsettled_hands", "Hands that are over and not yet paid out.", figures.unsettled_hands)
    yield _gauge("oldest_unsettled_hand_seconds", "How long the oldest has waited.", figures.unsettled_age)
    yield _gauge("ledger_balances", "1 if every hand's entries sum to zero; NaN until all are checked.", balances)
    yield _gauge("ledger_unbalanced_hands", "Hands whose entries do not.", len(ledger.unbalanced))
    yield _gauge("ledger_check_age_seconds", "Since the ledger was last checked.", _or_never(figures.ledger_age))
    yield _gauge("longest_gc_pause_seconds", "In the web process that answered.", tuning.longest_gc_pause())


def _load(figures: Figures) -> Iterator[GaugeMetricFamily]:
    load, bots = figures.web_load, figures.bot_time
    requests = {"running": load.running, "waiting": load.waiting}
    experts = {"hurried": bots.hurried, "stood_in": bots.stood_in}
    yield _gauges("late_work_seconds", "How late each kind of work is, at the worst table.", "work", figures.late_work)
    yield _gauges("requests", "Requests that have a thread, or wait for one.", "state", requests)
    yield _gauge("requests_refused", "Requests turned away with 503 in the last minute.", load.refused)
    yield _gauge("move_lag_seconds", "The longest wait of a move in the last minute.", load.lag)
    yield _gauges("late_expert_turns", "In the last five minutes, by what was done about it.", "outcome", experts)


def _people(usage: Usage) -> Iterator[GaugeMetricFamily]:
    cohorts = _by_days_ago(usage.cohorts)
    newcomers = {ago: cohort.people for ago, cohort in cohorts.items()}
    yield _gauges("newcomers", "People who first came on a day in the site's zone.", "days_ago", newcomers)
    returned = GaugeMetricFamily("dizhu_returned", "Those who came again.", labels=["days_ago", "after"])
    for ago, cohort in cohorts.items():
        for after, people in (("day", cohort.next_day), ("week", cohort.after_a_week)):
            if people is not None:
                returned.add_metric([ago, after], people)
    yield returned
    yield _gauges("daily_players", "People who began a daily.", "days_ago", _by_days_ago(usage.daily_players))
    yield _gauges("puzzle_players", "People who tried a new puzzle.", "days_ago", _by_days_ago(usage.puzzle_players))


def _waits(usage: Usage) -> Iterator[GaugeMetricFamily]:
    labels = ["game", "variant", "outcome"]
    searches = GaugeMetricFamily("dizhu_searches", "Quick match searches in the last seven days.", labels=labels)
    seconds = GaugeMetricFamily("dizhu_search_wait_seconds", "Their mean wait.", labels=labels)
    for queue, outcomes in usage.waits.items():
        for outcome, waits in outcomes.items():
            searches.add_metric([*queue, outcome], waits.searches)
            seconds.add_metric([*queue, outcome], waits.mean if waits.searches else nan)
    yield from (searches, seconds)


def _clients(usage: Usage) -> Iterator[GaugeMetricFamily]:
    today = [use for use in usage.clients if use.today]
    yield _gauges("api_requests_today", "Since midnight.", "client", {use.name: use.today for use in today})


def _gauge(name: str, meaning: str, value: float) -> GaugeMetricFamily:
    return GaugeMetricFamily(f"dizhu_{name}", meaning, value)


def _gauges(name: str, meaning: str, label: str, values: Mapping[str, float]) -> GaugeMetricFamily:
    family = GaugeMetricFamily(f"dizhu_{name}", meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family


def _by_days_ago(days: Mapping[date, T]) -> dict[str, T]:
    today = max(days)
    return {str((today - day).days): value for day, value in days.items()}


def _or_never(age: float | None) -> float:
    """Use infinity for "never", so that an alert on a high age fires then too."""
    return inf if age is None else age
