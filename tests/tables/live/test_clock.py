import asyncio
import time
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from tables.live import clock, lag, schedule
from tables.live.change import change, mark_changed
from tables.models import Move, Pulse
from tests.support.tasks import lose_tasks, work_off


@pytest.fixture
def pulse_for(wait):
    """`pulse_for(seconds)` lets that time pass on a site that is up, and says whether a turn has timed out."""
    lag._peaks.clear()

    def run(seconds):
        for _ in range(seconds):
            wait(1)
            clock.record_pulse()
            work_off()
        return Move.objects.filter(source="time_out").exists()

    yield run
    lag._peaks.clear()


def sources(seat):
    return list(Move.objects.filter(seat=seat).order_by("pk").values_list("source", flat=True))


def at_play(party, **terms):
    """Three people, with the landlord about to lead."""
    table = party(clock=10, **terms)
    table.act(table.turn[0], {"type": "bid", "value": 3})
    return table, table.turn[0]


def step_round_to(table, seat):
    while table.turn != [seat]:
        table.step()


def test_nothing_happens_before_the_deadline(party, wait):
    party(clock=10)
    wait(9.9)
    assert not Move.objects.exists()


def test_a_time_out_moves_and_a_second_in_a_row_turns_on_auto_play(party, wait):
    table, seat = at_play(party)
    wait(10)
    assert not table.snapshot()["seats"][seat]["auto_play"]
    step_round_to(table, seat)
    wait(10)
    assert table.snapshot()["seats"][seat]["auto_play"]
    step_round_to(table, seat)
    work_off()
    assert sources(seat) == ["player", "time_out", "time_out", "auto_play"]


def test_a_move_between_two_time_outs_breaks_the_run(party, wait):
    table, seat = at_play(party)
    wait(10)
    step_round_to(table, seat)
    table.step()
    step_round_to(table, seat)
    wait(10)
    assert not table.snapshot()["seats"][seat]["auto_play"]


def test_one_tap_cancels_auto_play(party, wait):
    table, seat = at_play(party)
    assert table.post(seat, "auto-play", on=True).json()["seats"][seat]["auto_play"]
    assert not table.post(seat, "auto-play", on=False).json()["seats"][seat]["auto_play"]
    wait(5)
    assert table.turn == [seat]


def test_all_who_have_not_swapped_time_out_together(party, wait):
    table = party(rules={"mode": "swap"}, clock=10)
    table.act(1, table.hints(1)[0])
    wait(10)
    assert table.snapshot()["view"]["phase"] == "bid"
    assert [sources(seat) for seat in range(3)] == [["time_out"], ["player"], ["time_out"]]


def test_a_time_out_that_comes_after_the_move_does_nothing(party, wait):
    table, _ = at_play(party)
    wait(9)
    table.step()
    wait(1)
    clock.time_out(table.id)
    assert not Move.objects.filter(source="time_out").exists()


def test_a_bot_pauses_so_that_people_can_follow(party, wait, settings):
    settings.DIZHU_PACE = 1
    table, seat = at_play(party)
    table.post(seat, "auto-play", on=True)
    wait(1)
    assert table.turn == [seat]
    wait(0.3)
    assert table.turn != [seat]


def test_a_lost_task_costs_a_second(party, wait):
    table, seat = at_play(party)
    table.post(seat, "auto-play", on=True)
    assert lose_tasks() == [("tables.play_for_bot", [table.id])]
    wait(1)
    assert sources(seat)[-1] == "auto_play"


def test_a_hand_ends_when_everyone_has_gone_silent_and_the_table_then_closes(party, wait):
    table, _ = at_play(party, hands=5, seed=1)  # a hand that the landlord cannot end in two leads
    for _ in range(6):
        wait(10.1)
    assert (table.row.status, table.row.abandoned, table.row.hands_played) == ("finished", True, 1)
    assert sum(table.records()[0]["scores"]) == 0


def test_a_hand_ends_when_everyone_leaves(party):
    table, _ = at_play(party, hands=5)
    for seat in range(3):
        table.post(seat, "leave")
    work_off()
    assert (table.row.status, table.row.abandoned, table.row.hands_played) == ("finished", True, 1)


def test_someone_who_only_looks_on_from_auto_play_is_still_there(party, wait):
    table = party(people=1, bots=2, hands=3, clock=10)
    for _ in range(4):
        table.snapshot()
        wait(10)
    assert (table.row.status, table.row.abandoned, table.row.hands_played) == ("finished", False, 3)


def test_someone_who_left_can_come_back(party):
    table = party()
    assert table.post(1, "leave").json()["seats"][1]["left"]
    seat = table.post(1, "join").json()["seats"][1]
    assert (seat["left"], seat["auto_play"]) == (False, False)


def test_nobody_loses_on_time_to_an_outage(party, wait, pulse_for):
    at_play(party)
    clock.record_pulse()
    wait(60)
    clock.record_pulse()
    assert [pulse_for(9), pulse_for(1)] == [False, True]


def test_a_table_that_changes_while_time_is_given_back_gets_its_time_too(party, wait, monkeypatch):
    tables = [party(clock=10) for _ in range(3)]
    wait(5)
    store_together = clock.store_together

    def store_after_a_change(drafts):
        change(tables[1].id, mark_changed)
        return store_together(drafts)

    monkeypatch.setattr(clock, "store_together", store_after_a_change)
    began = timezone.now()
    clock.give_time_back()
    assert min(table.row.deadline for table in tables) >= began + timedelta(seconds=10)


def test_a_pulse_from_a_clock_that_was_ahead_does_not_hide_an_outage(party, wait):
    at_play(party)
    Pulse.objects.create(pk=1, at=timezone.now() + timedelta(hours=8))
    clock.record_pulse()
    wait(60)
    assert not Move.objects.filter(source="time_out").exists()


def test_a_turn_gets_twice_our_worst_lag_during_it(party, pulse_for):
    lag._note(20)
    pulse_for(1)
    at_play(party)
    lag._note(2)
    assert [pulse_for(13), pulse_for(1)] == [False, True]


def test_a_move_that_waits_in_our_queue_holds_the_clock(party, pulse_for, monkeypatch):
    table, _ = at_play(party)
    monkeypatch.setattr(lag, "time", SimpleNamespace(time=lambda: time.time(), monotonic=lambda: time.time()))
    pulse_for(9)
    with lag.handling_move():
        assert not pulse_for(8)
        table.step()
    assert Move.objects.order_by("pk").last().source == "player"


def test_a_blocked_event_loop_counts_as_lag(pulse_for):
    async def block():
        lag.watch_loop(loop := asyncio.get_running_loop())
        time.sleep(0.4)  # noqa: ASYNC251
        behind = lag.current()
        del lag._waiting[loop]
        return behind

    assert asyncio.run(block()) >= 0.29


def test_clocks_wait_for_a_web_process_that_has_stalled_but_not_for_good(party, pulse_for):
    at_play(party)
    pulse_for(8)
    Pulse.objects.create(pk=1, at=timezone.now())
    assert [pulse_for(9), pulse_for(1)] == [False, True]


def test_workers_who_are_behind_are_not_sent_the_same_tables_again(party, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    ids = sorted(party(clock=10).id for _ in range(3))
    time_machine.shift(10)

    def swept_in(seconds):
        for _ in range(seconds):
            schedule.sweep()
            time_machine.shift(1.1)
        return [(name, sorted(table_ids)) for name, table_ids in lose_tasks()]

    assert swept_in(5) == [("tables.time_out", ids)]
    assert swept_in(1) == [("tables.time_out", ids)]  # by now the first counts as lost
