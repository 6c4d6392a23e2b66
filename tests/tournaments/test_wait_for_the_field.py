"""The hall's network fails."""

import pytest

from tables.live.table import current
from tables.models import Move, Seat
from tests.support.night import Night


def kinds(night):
    return [line["kind"] for line in night.get("log")["results"]]


def come_back(night, players):
    night.wait(1)
    for player in players:
        night.client(player).get("/api/v1/me/")
        night.get(user=player)
    night.wait(2)


def stay_silent(night, seconds):
    for _ in range(seconds // 5):
        night.wait(5)


@pytest.fixture
def night(start_night):
    silent = start_night(6)
    stay_silent(silent, 60)
    return silent


def test_it_pauses_before_a_move_is_lost_and_goes_on_when_most_are_back(night):
    night.wait(3600)
    shown = night.get()
    assert (shown["paused"], shown["waiting_for_players"], Move.objects.count()) == (True, True, 0)
    assert current(night.tables()[0]).table.rulings[-1]["kind"] == "field_silent"
    come_back(night, night.players[:3])
    assert night.row.paused
    come_back(night, night.players[3:4])
    assert not night.row.paused
    assert night.play_to_the_end()["entry_counts"]["checked_in"] == 6
    assert kinds(night) == ["field_silent", "field_back"]


def test_a_single_table_pauses_too_and_its_time_outs_are_forgiven(start_night):
    night = start_night(3, rules={"game": "chuxiong"})
    stay_silent(night, 90)
    assert (night.row.paused, Move.objects.count()) == (True, 1)
    assert not Seat.objects.exclude(time_outs=0).exists()


def test_an_organiser_may_go_on_without_them(night):
    night.rule("resume")
    night.play_round(absent=night.players)
    assert (night.row.status, night.get()["entry_counts"]["dropped"]) == ("finished", 6)


def test_an_organisers_own_pause_does_not_end_by_itself(night):
    night.rule("pause")
    come_back(night, night.players)
    assert (night.get()["paused"], night.get()["waiting_for_players"]) == (True, False)


def test_it_does_not_wait_for_ever(night):
    night.wait(2 * 3600)
    night.play_round(absent=night.players)
    assert (kinds(night)[:2], night.row.status) == (["field_silent", "wait_ended"], "finished")


def test_a_few_absent_players_stop_nobody(start_night):
    night = start_night(6, rules={"game": "chuxiong"})
    absent = [current(table).to_act[0].user for table in night.tables()]
    night.wait_with(set(night.players) - set(absent), 30)
    assert (night.row.paused, kinds(night)) == (False, [])


def test_if_the_round_ends_first_nobody_is_dropped_and_the_next_one_waits(start_night, monkeypatch):
    night = start_night(3, rules={"game": "chuxiong"})
    # Dead sockets count as open for a while.
    monkeypatch.setattr(night, "wait_with", lambda _present, seconds: Night.wait_with(night, night.players, seconds))
    night.play_round(absent=night.players)
    stay_silent(night, 60)
    assert (night.row.round_number, night.row.paused, kinds(night)) == (1, True, ["field_silent"])
    come_back(night, night.players)
    assert night.seated(2) == set(night.players)


def test_it_goes_on_a_minute_after_most_are_back_if_the_last_table_has_gone_home(start_night):
    night = start_night(9, rules={"game": "chuxiong"})
    *others, last = night.tables()
    for table in others:
        night.play_table(table)
    stay_silent(night, 100)
    come_back(night, set(night.players) - {seat.user for seat in current(last).seats[:2]})
    stay_silent(night, 50)
    assert night.row.paused
    stay_silent(night, 150)
    assert [kind for kind in kinds(night) if kind != "dropped"][:2] == ["field_silent", "field_back"]
    assert Move.objects.filter(hand__table=last, source="auto_play").exists()


def test_an_organisers_own_pause_and_resume_do_not_turn_the_protection_off(start_night):
    night = start_night(6, rules={"game": "chuxiong"})
    night.wait(5)
    night.rule("pause")
    night.wait(5)
    night.rule("resume")
    stay_silent(night, 90)
    assert (night.row.paused, kinds(night)) == (True, ["paused", "resumed", "field_silent"])
