import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.utils import timezone

from tables.live import settle
from tables.live.table import current
from tables.models import Table
from tests.support.tasks import lose_tasks
from tournaments.models import Round, Tournament
from tournaments.services import director, entries, planning, schedule


def at_once(work, workers=4):
    ready = threading.Barrier(workers)

    def run(_):
        ready.wait()
        try:
            work()
        finally:
            connection.close()

    with ThreadPoolExecutor(workers) as pool:
        list(pool.map(run, range(workers)))


def end_unnoticed(table_id):
    """As if the server died after a table's last commit, before it sent the signal."""
    settle.void_hand(table_id, 1)
    settle.settle_hand(table_id)
    lose_tasks()


def test_it_starts_at_its_time_and_not_before(plan_night):
    night = plan_night(3)
    night.check_in(*night.players)
    night.wait(night.LEAD - 1)
    assert night.get()["status"] == "scheduled"
    night.wait(1)
    assert (night.get()["status"], night.seated()) == ("running", set(night.players))


def test_with_too_few_it_is_cancelled_and_says_why(start_night):
    shown = start_night(4, min_players=6).get()
    assert (shown["status"], shown["final"], shown["pairings"]) == ("cancelled", False, [])
    assert shown["cancel_reason"] == "Cancelled: 4 checked in, and at least 6 were needed."


def test_it_ends_early_when_too_few_remain_for_a_table(start_night):
    night = start_night(3, rounds=4)
    night.play_round(absent=night.players[:1])
    assert (night.get()["status"], len(night.get()["pairings"])) == ("finished", 1)
    assert night.get("log")["results"][-1]["kind"] == "too_few_remain"


def test_a_leader_cannot_win_a_knockout_by_withdrawing_before_the_final(start_night):
    night = start_night(6, format="knockout", spares="bye")
    night.play_round_into_a_break()
    leader = night.get()["standings"][0]["user"]["id"]
    night.do("withdraw", next(player for player in night.players if str(player.pk) == leader))
    night.wait(night.row.break_seconds)
    shown = night.get()
    assert (shown["status"], shown["standings"][2]["user"]["id"]) == ("finished", leader)


def test_standings_are_not_final_while_a_table_plays(start_night):
    night = start_night(6, rounds=1)
    night.play_table(night.tables()[0])
    night.wait(5)
    assert (night.get()["status"], night.get("standings")["final"]) == ("running", False)
    night.play_table(night.tables()[1])
    assert (night.get()["status"], night.get("standings")["final"]) == ("finished", True)


def test_the_break_follows_the_pace(start_night, settings):
    night = start_night(3, break_seconds=100)
    settings.DIZHU_PACE = 0.5
    night.play_round()
    assert night.row.next_round_at == timezone.now() + timedelta(seconds=50)
    night.wait(49)
    assert night.row.round_number == 1
    night.wait(1)
    assert night.row.round_number == 2


def test_several_workers_start_it_and_each_round_once(plan_night):
    night = plan_night(6, weekly=True)
    night.check_in(*night.players)
    with time_machine.travel(night.row.starts_at, tick=False):
        at_once(lambda: director.advance(night.id))
        assert (Round.objects.count(), Table.objects.count(), Tournament.objects.count()) == (1, 2, 2)
        for table_id in night.tables():
            end_unnoticed(table_id)
        at_once(lambda: director.advance(night.id))
    assert (Round.objects.count(), Table.objects.count(), Tournament.objects.count()) == (2, 4, 2)


def test_the_last_place_goes_to_one_of_those_who_ask_at_once(plan_night):
    night = plan_night(6, max_players=3)
    night.check_in(*night.players[:2])
    asking = night.players[2:]
    at_once(lambda: entries.register(night.id, asking.pop()))
    assert night.get()["entry_counts"]["waiting"] == 3


def test_a_start_whose_task_was_lost_is_queued_again(plan_night):
    night = plan_night(3)
    night.check_in(*night.players)
    with time_machine.travel(night.row.starts_at, tick=False):
        schedule.sweep(), schedule.sweep()
        assert lose_tasks() == [(schedule.TASK, [night.id])]
    night.wait(night.LEAD + schedule.POLL.seconds)
    assert night.row.status == "running"


def test_a_finished_table_is_noticed_without_its_signal(start_night):
    night = start_night(3)
    end_unnoticed(night.tables()[0])
    assert night.row.round_number == 1
    night.wait(schedule.POLL.seconds)
    assert night.row.round_number == 2


def test_one_that_crashes_leaves_nothing_half_done_and_blocks_no_other(plan_night):
    broken, sound = plan_night(3), plan_night(3)
    for night in (broken, sound):
        night.check_in(*night.players)
    Tournament.objects.filter(id=broken.id).update(options={"unknown": 1})
    with time_machine.travel(sound.row.starts_at, tick=False):
        schedule.sweep()
        assert sorted(arguments[0] for _, arguments in lose_tasks()) == sorted([broken.id, sound.id])
        with pytest.raises(Exception, match="bad_option"):
            director.advance(broken.id)
        director.advance(sound.id)
    assert (broken.row.status, broken.row.rounds.count(), sound.row.status) == ("scheduled", 0, "running")
    assert broken.row.due_at > broken.row.starts_at


def test_passing_every_deal_cannot_stall_a_round(start_night):
    night = start_night(3, rules={"game": "classic"}, rounds=1)
    table_id = night.tables()[0]
    for _ in range(9):
        live = current(table_id)
        body = {"id": live.turn_id, "turn_id": live.turn_id, "action": {"type": "pass"}}
        night.client(live.to_act[0].user).post(f"/api/v1/tables/{table_id}/actions/", body)
        night.wait(0)
    assert (night.row.status, list(night.scores().values())) == ("finished", [0, 0, 0])


def test_an_exhibition_plays_itself_and_drops_nobody(plan_night):
    night = plan_night(3)
    plan = planning.Plan(name="表演赛", rules=night.terms["rules"], starts_at=timezone.now(), rounds=2, exhibition=True)
    night.id = planning.create(night.organiser, night.club, plan).id
    night.check_in(*night.players)
    night.wait(0)
    assert (night.row.status, night.hands().count(), night.get("log")["results"]) == ("finished", 6, [])
