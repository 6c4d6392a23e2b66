import time
from datetime import UTC, date, datetime, timedelta
from math import inf, isnan

import pytest
import time_machine
from django.core.cache import cache
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation

from config.admin.dashboard import wording
from config.admin.dashboard.views import draw_chart
from config.celery import app
from config.ops import doctor
from config.ops.metrics import checks, figures, overload, processes
from config.ops.metrics.figures import gather
from config.ops.metrics.processes import BotTime, Counter, ProcessReports, WebLoad, Workload
from config.schedule import job
from tables.bots import turns
from tables.live import presence
from tables.models import Hand, LedgerEntry
from tests.config.admin.dashboard.scraping import scrape
from tests.support.tasks import work_off


def add_hands(like, *ends, **fields):
    """Copies of a hand, each with a balanced pair of entries."""
    for end in ends:
        hand = Hand.objects.get(pk=like.pk)
        hand.pk, hand.deal_number = None, Hand.objects.count() + 1
        vars(hand).update(ended_at=end, settled_at=end, **fields)
        hand.save()
        LedgerEntry.objects.bulk_create(LedgerEntry(hand=hand, seat=n, amount=2 * n - 1) for n in (0, 1))


def test_live_tables_are_counted_by_game_and_a_hand_until_it_is_settled(party, operator):
    table = party()
    party(1, ready=False, rules={"game": "chuxiong"})
    table.play_hand()
    seen = scrape(operator)
    assert [seen[f"tables {game}"] for game in ("classic playing", "classic waiting", "chuxiong waiting")] == [1, 0, 1]
    assert (seen["unsettled_hands"], seen["hands 0"]) == (1, 1)
    work_off()
    seen = scrape(operator)
    assert (seen["tables classic playing"], seen["unsettled_hands"], seen["hands 0"]) == (0, 0, 1)


def test_a_person_is_online_once_over_all_processes_and_a_bot_never(party, make_user):
    table = party(2, ready=False)
    ProcessReports("online").write({table.users[0].pk, make_user().pk, make_user(is_bot=True).pk})
    presence.mark_connected([presence.Connection(table.id, make_user().pk, "a spectator")], timedelta(seconds=20))
    processes.report_online()
    assert processes.count_online() == 4


def test_someone_at_no_table_is_online_too(browser_of, api_client, make_user):
    browser_of(make_user()).get("/")
    api_client(make_user()).get("/api/v1/me/")
    api_client().get("/")
    assert processes.count_online() == 2


def test_days_turn_at_midnight_in_the_sites_zone(party, make_user):
    like, midnight = party().hand, datetime(2030, 3, 9, 16, tzinfo=UTC)
    before = midnight - timedelta(seconds=1)
    add_hands(like, before, midnight, midnight, midnight - timedelta(days=30))
    add_hands(like, midnight, counts=False)
    for joined, kind in [(before, {}), (before, {}), (midnight, {}), (midnight, {"is_guest": True})]:
        make_user(date_joined=joined, **kind)
    make_user(date_joined=midnight, is_bot=True)
    with time_machine.travel(midnight + timedelta(hours=1)):
        assert {day: n for day, n in figures.hands_by_day().items() if n} == {date(2030, 3, 9): 1, date(2030, 3, 10): 2}
        assert {day: n for day, n in figures.sign_ups_by_day().items() if n} == {
            date(2030, 3, 9): 2,
            date(2030, 3, 10): 1,
        }


def test_the_tally_counts_each_hand_once_as_time_passes(party):
    like = party().hand
    with time_machine.travel(datetime(2030, 3, 9, 15, 57, tzinfo=UTC), tick=False) as clock:
        for played in range(1, 9):
            add_hands(like, timezone.now() - timedelta(seconds=5))  # committed a little after it ended
            assert sum(figures.hands_by_day().values()) == played
            clock.shift(timedelta(seconds=45))
        assert list(figures.hands_by_day().values())[-2:] == [5, 3]


@pytest.mark.parametrize(("most", "top"), [(0, 2), (2, 2), (5, 6), (7, 10), (401, 600), (1_000_000, 1_000_000)])
def test_a_chart_has_a_round_top_and_shows_the_smallest_day(most, top):
    drawn = draw_chart({date(2030, 1, 1): 0, date(2030, 1, 2): min(most, 1), date(2030, 1, 3): most})
    assert drawn.levels[-1][0] == top
    assert [bar.height > 0 for bar in drawn.bars] == [False, most > 0, most > 0]
    assert drawn.bars[-1].y >= drawn.levels[-1][1]


def test_a_wrong_ledger_is_found_among_new_hands_at_once_and_old_ones_in_a_round(party, operator, monkeypatch):
    monkeypatch.setattr(checks, "LEDGER_BATCH", 4)
    add_hands(party().hand, *[timezone.now()] * 12)
    assert isnan(scrape(operator)["ledger_balances"])
    checks.check_ledger()
    assert scrape(operator)["ledger_balances"] == 1

    hands = sorted(set(LedgerEntry.objects.values_list("hand", flat=True)))
    edited = LedgerEntry.objects.filter(hand__in=[hands[5], hands[-1]], seat=0)
    edited.update(amount=F("amount") + 1)
    checks.check_ledger()
    assert hands[-1] in checks.latest_ledger_check().unbalanced
    for _ in range(hands[-1] // 4):
        checks.check_ledger()
    assert scrape(operator)["ledger_balances"] == 0
    assert f"2 hands do not balance: #{hands[5]} #{hands[-1]}" in operator.get("/admin/").text

    edited.update(amount=F("amount") - 1)
    checks.check_ledger()
    assert scrape(operator)["ledger_balances"] == 1


def test_beats_age_and_tasks_wait_until_a_worker_takes_them(operator, wait, monkeypatch):
    def tick():
        for name in ("beat_alive", "ping_tables", "ping_bots", "ping_coach"):
            job(name).tick()

    monkeypatch.setattr(processes, "_last_sweeps", {})
    quick, slow = processes.watch_sweep("quick", lambda: None), processes.watch_sweep("slow", lambda: None)
    quick()
    tick()
    tick()
    job("checks").tick()
    seen = scrape(operator)
    assert (seen["sweeper_beat_age_seconds"], seen["worker_beat_age_seconds bots"]) == (inf, inf)
    assert [seen[f"queue_depth {queue}"] for queue in app.amqp.queues] == [2, 1, 1]

    slow()
    tick()
    wait(0)
    assert scrape(operator)["queue_depth tables"] == 0
    assert "All is well" in operator.get("/admin/").text

    wait(40)
    quick()
    tick()
    seen = scrape(operator)
    assert (seen["sweeper_beat_age_seconds"], seen["worker_beat_age_seconds bots"]) == (40, 40)
    assert "Needs attention" in operator.get("/admin/").text


def test_bot_time_is_weighed_over_all_workers(operator):
    turns._taken.clear()
    turns._taken.extend(turns.TakenTurn(time.monotonic(), seconds) for seconds in (0.1, 0.1, 0.4))
    processes.report_workload()
    ProcessReports("workload").write(Workload(Counter(bots=7), BotTime(1, 1.0, 1.0)))
    assert scrape(operator)["queue_depth bots"] == 7
    assert "Mean 400 ms <small>longest 1000 ms" in operator.get("/admin/").text


@pytest.mark.parametrize(
    ("report", "metric", "shown", "finding"),
    [
        (WebLoad(6, 900, 41, 0), ("requests_refused", 41), "41 turned away", "41 requests were turned away"),
        (WebLoad(0, 0, 0, 3.2), ("move_lag_seconds", 3.2), "Up to 3.2 s", "moves waited up to 3 s"),
        (BotTime(100, 0.1, 1, 50, 30), ("late_expert_turns stood_in", 30), "normal bot: 30", "took 30 of their turns"),
    ],
)
def test_the_dashboard_the_metrics_and_the_doctor_tell_of_overload(operator, report, metric, shown, finding):
    def tells():
        overload.write_findings()
        lines = [line for line in wording.health_lines(gather()) if shown in line.text + line.detail]
        return [line.is_healthy for line in lines], [finding in line for line in overload.findings()]

    translation.activate("en")
    assert tells() == ([], [])
    if isinstance(report, WebLoad):
        ProcessReports("web_load").write(report)
    else:
        ProcessReports("workload").write(Workload(Counter(), report))
    assert tells() == ([False], [True])
    assert scrape(operator)[metric[0]] == metric[1]
    assert " overloaded. " in operator.get("/admin/").text
    cache.clear()
    assert " overloaded. " not in operator.get("/admin/").text
    assert tells() == ([], [])


def test_work_that_is_a_few_seconds_late_shows_long_before_its_table_is_stuck(party, operator, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    table = party(clock=2)
    time_machine.shift(8)
    assert scrape(operator)["late_work_seconds time_out"] == 6
    assert '"unhealthy"><span>Work at tables</span><span>A time-out is 6 s overdue.' in operator.get("/admin/").text
    assert doctor._overdue_work().startswith(f"Work is over 5 s overdue (table {table.id})")


def test_more_tables_and_hands_take_no_more_queries(party, operator, wait):
    def queries():
        operator.get("/admin/dashboard/panels/")
        with CaptureQueriesContext(connection) as captured:
            assert "Stuck tables" in operator.get("/admin/dashboard/panels/").text
        return len(captured)

    like = party(clock=5).hand
    with time_machine.travel(timezone.now() + timedelta(minutes=5), tick=False):
        few = queries()
    for _ in range(3):
        party(clock=5)
    add_hands(like, *(timezone.now() - timedelta(days=ago) for ago in range(1, 20)))
    with time_machine.travel(timezone.now() + timedelta(minutes=5), tick=False):
        assert queries() == few <= 16


def test_no_query_walks_the_hands_the_ledger_or_the_finished_tables(party):
    party()
    with CaptureQueriesContext(connection) as captured:
        gather()
        figures.refresh()
    is_sqlite, plans = connection.vendor == "sqlite", []
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1" if is_sqlite else "SET enable_seqscan = off")
        for query in captured:
            cursor.execute(("EXPLAIN QUERY PLAN " if is_sqlite else "EXPLAIN ") + query["sql"])
            plans += [row[-1] for row in cursor.fetchall()]
        cursor.execute("SELECT 1" if is_sqlite else "RESET enable_seqscan")
    assert [step for step in plans if "SCAN tables_" in step or "Seq Scan on tables_" in step] == []
    assert all(index in "".join(plans) for index in ("hands_by_end", "hands_unsettled", "users_by_joining"))
