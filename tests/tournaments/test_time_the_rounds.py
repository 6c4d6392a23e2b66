"""Rounds that wait for an organiser, that have a time limit, and whose number changes."""

from datetime import datetime
from fractions import Fraction

import pytest
from django.test import override_settings
from django.utils import timezone

from accounts.clubs.services.clubs import close
from tables.models import Table
from tournaments.models import Notice
from tournaments.selectors.standings import standings_of


def test_rounds_that_start_by_hand_wait_for_the_organiser_however_long(start_night):
    night = start_night(3, round_start="by_hand")
    night.wait(3600)
    assert (night.get()["status"], night.row.due_at) == ("scheduled", None)
    assert night.refusal("next-round") == "not_started"
    night.do("start")
    assert night.refusal("next-round") == "round_in_play"
    night.play_round()
    night.wait(3600)
    assert (night.get()["awaits_organiser"], night.get()["round"], night.row.due_at) == (True, 1, None)
    assert night.post("next-round", night.players[0]).status_code == 403
    assert night.refusal("add-time", seconds=60) == "no_clock"

    assert night.do("next-round")["text"].endswith("opened round 2.")
    assert night.refusal("next-round") == "round_in_play"
    assert night.play_to_the_end()["final"]


def test_a_tournament_that_waits_for_its_organiser_keeps_nobody_from_another(start_night):
    night = start_night(3, round_start="by_hand")
    night.do("start")
    night.play_round()
    other = night.create(starts_at=night.get()["server_time"], round_start="automatic").json()["id"]
    for player in night.players:
        night.client(player).post(f"/api/v1/tournaments/{other}/check-in/")
    night.wait(1)
    assert night.client().get(f"/api/v1/tournaments/{other}/").json()["status"] == "running"
    assert night.refusal("next-round") == "too_few_players"


def test_the_organiser_cuts_a_break_short_but_not_during_a_pause(start_night):
    night = start_night(3, break_seconds=600)
    night.play_round_into_a_break()
    night.rule("pause")
    assert night.refusal("next-round") == "tournament_paused"
    night.rule("resume")
    night.do("next-round")
    assert (night.get()["round"], night.get()["next_round_at"]) == (2, None)


def test_when_time_is_up_the_hand_in_play_is_the_last(start_night):
    night = start_night(6, hands_per_round=3, time_limit=5, clock=600)
    quick, slow = night.tables()
    night.play_table(quick, hands=1)
    night.wait(297)
    assert not night.row.is_time_up
    night.wait(3)
    assert [(table.status, table.hand_count) for table in map(table_of, (quick, slow))] == [
        ("playing", 2),
        ("playing", 1),
    ]
    assert table_of(slow).rulings[-1]["kind"] == "time_up"

    night.play_round()
    assert (night.hands().exclude(settled_at=None).count(), night.scores()) == (3, night.recount())
    assert [table_of(table_id).hand_count for table_id in night.tables(2)] == [3, 3]
    assert (night.row.time_left.seconds, night.row.notices.filter(kind=Notice.Kind.TIME_UP).count()) == (300, 1)


def test_a_table_knows_when_its_time_is_up_through_a_pause_and_added_time(start_night):
    night = start_night(3, time_limit=5, clock=600)

    def seconds_left_at_the_table():
        event = night.client(night.players[0]).get(f"/api/v1/tables/{night.tables()[0]}/").json()["event"]
        return round((datetime.fromisoformat(event["round_ends_at"]) - timezone.now()).total_seconds())

    assert seconds_left_at_the_table() == 300
    night.rule("pause")
    night.wait(100)
    night.rule("resume")
    assert seconds_left_at_the_table() == 300
    night.rule("add-time", seconds=60)
    night.do("add-round")
    assert seconds_left_at_the_table() == 360


def test_a_table_that_is_between_two_hands_when_time_is_up_deals_no_more(start_night):
    night = start_night(3, rounds=1, hands_per_round=3, time_limit=1, clock=600)
    (table_id,) = night.tables()
    with override_settings(DIZHU_PACE=1):
        night.play_table(table_id, hands=1)
        night.rule("add-time", table=table_id, seconds=600)
        night.wait(60)
        night.wait(2)
    assert (table_of(table_id).hands_played, table_of(table_id).abandoned, night.get()["final"]) == (1, False, True)


def test_a_pause_uses_none_of_the_time_limit_and_time_for_everybody_adds_to_it(start_night):
    night = start_night(3, time_limit=5, clock=600)
    night.wait(100)
    night.rule("pause")
    night.wait(1000)
    night.rule("add-time", seconds=60)
    night.wait(1000)
    night.rule("resume")
    night.rule("add-time", seconds=30, table=night.tables()[0])
    assert (night.row.time_left.seconds, night.row.is_time_up) == (260, False)


def test_in_a_duplicate_a_deal_that_a_table_had_no_time_for_earns_the_average(start_night):
    night = start_night(9, rounds=1, format="duplicate", hands_per_round=3, time_limit=5, clock=600)
    for table_id in night.tables()[:2]:
        night.play_table(table_id, hands=1)
    night.wait(300)
    night.play_round()

    hands = [hand for line in standings_of(night.row).lines for hand in line.standing.hands]
    assert night.get()["final"]
    assert [hand.score for hand in hands if (hand.table, hand.hand) == (3, 2)] == [2, 2, 2]
    totals = [sum((hand.score for hand in hands if hand.hand == number), Fraction()) for number in (1, 2, 3)]
    assert totals == [18, 18, 0]
    assert not night.hands().filter(released=False).exists()


def test_a_running_tournament_gains_a_round(start_night):
    night = start_night(3, rounds=1)
    night.do("add-round")
    assert table_of(night.tables()[0]).event_plan.rounds == 2
    assert len(night.play_to_the_end()["pairings"]) == 2
    assert night.refusal("add-round") == "tournament_over"


def test_a_round_is_added_before_the_final_until_that_begins(start_night):
    night = start_night(3, rounds=1, final_stage="table")
    night.do("add-round")
    night.play_round()
    night.play_round()
    night.do("add-round")
    assert (night.get()["rounds"], night.get()["final_rounds"]) == (2, 2)
    night.do("end-early")
    shown = night.play_to_the_end()
    assert (shown["rounds"], shown["final_rounds"], shown["final"]) == (2, 1, True)


def test_no_round_is_added_past_the_limit(start_night):
    assert start_night(3, rounds=30).refusal("add-round") == "too_many_rounds"


@pytest.mark.parametrize("terms", [{}, {"format": "knockout"}, {"format": "duplicate", "final_stage": "table"}])
def test_ending_after_this_round_gives_final_standings(start_night, terms):
    night = start_night(6, rounds=4, **terms)
    night.do("end-early")
    assert (night.get()["status"], night.refusal("end-early")) == ("running", "already_last_round")
    night.play_round()
    shown = night.get()
    assert (shown["status"], shown["final"], shown["total_rounds"]) == ("finished", True, 1)
    assert {line["status"] for line in shown["standings"]} == {"checked_in"}


def test_ending_in_a_break_finishes_at_once(start_night):
    night = start_night(3, rounds=4)
    night.play_round_into_a_break()
    night.do("end-early")
    assert (night.get()["final"], night.get()["next_round_at"]) == (True, None)


def test_the_qualifying_rounds_can_end_early_with_the_final_still_played(start_night):
    night = start_night(6, rounds=4, final_stage="table")
    assert night.do("end-early", play_final=True)["text"].endswith("made round 1 the last before the final.")
    assert [len(played["tables"]) for played in night.play_to_the_end()["pairings"]] == [2, 1]


@pytest.mark.parametrize(("choice", "rounds"), [("final", 2), ("end", 1)])
def test_the_desk_asks_whether_the_final_is_still_played(start_night, client, choice, rounds):
    night = start_night(3, rounds=4, final_stage="table")
    client.force_login(night.organiser)
    assert client.post(f"/tournaments/{night.id}/desk/end-early/", {"play_final": choice}).status_code == 302
    assert night.row.round_count == rounds


def test_closing_the_club_cancels_a_tournament_that_nobody_could_run_any_more(start_night):
    night = start_night(3, round_start="by_hand")
    night.do("start")
    close(night.club, night.organiser)
    assert night.row.status == "cancelled"


def table_of(table_id):
    return Table.objects.get(id=table_id)
