from datetime import timedelta

import pytest
from django.db.models import Sum
from django.utils import timezone

from tables.live import clock
from tables.live.schedule import RESULT_PAUSE
from tables.live.table import current
from tables.models import LedgerEntry, Table
from tournaments.models import Notice

ROUTES = [
    *("start", "pause", "resume", "add-time", "substitute", "void-hand"),
    *("correct-score", "check-in-player", "withdraw-player", "cancel"),
]


def log(night):
    return [line["text"] for line in night.get("log", night.players[0])["results"]]


def test_every_ruling_needs_an_organiser_and_a_reason(start_night):
    night = start_night(3)
    body = {"table": night.tables()[0], "seat": 0, "hand_number": 1, "seconds": 5, "amount": 1}
    body["user"] = night.players[0].pk
    for route in ROUTES:
        assert night.refusal(route, night.players[0], **body) == "not_club_staff"
        for reason in (None, "  ", "\u202e", "长" * 201):
            assert list(night.post(route, reason=reason, **body).json()["fields"]) == ["reason"]
    assert not Notice.objects.exists()


def test_starting_now_needs_enough_players_and_happens_once(plan_night):
    night = plan_night(3)
    night.check_in(*night.players[:2])
    assert night.refusal("start") == "too_few_players"
    night.rule("check-in-player", user=night.players[2].pk)
    night.rule("start")
    assert (night.seated(), night.refusal("start")) == (set(night.players), "already_started")
    assert log(night) == [
        "player1 checked player4 in. Reason: 网络故障",
        "player1 started the tournament. Reason: 网络故障",
    ]


def test_a_pause_stops_every_clock(start_night):
    night = start_night(6)
    night.rule("pause")
    assert night.refusal("pause") == "already_paused"
    night.wait(3600)
    night.rule("resume")
    night.wait_with(night.players, 29)
    assert [current(table).move_count for table in night.tables()] == [0, 0]
    night.wait_with(night.players, 1)
    assert [current(table).move_count for table in night.tables()] == [1, 1]
    assert night.refusal("resume") == "not_paused"


def test_a_pause_in_the_break_holds_back_the_next_round(start_night):
    night = start_night(3)
    night.play_round_into_a_break()
    night.rule("pause")
    night.wait(3600)
    assert night.row.round_number == 1
    night.rule("resume")
    night.wait(0)
    assert night.row.round_number == 2


def test_time_is_added_to_one_table_or_to_all(start_night):
    night = start_night(6)
    tables = night.tables()
    before = current(tables[0]).table.deadline
    night.rule("add-time", seconds=60, table=tables[0])
    night.rule("add-time", seconds=5)
    assert [(current(table).table.deadline - before).seconds for table in tables] == [65, 5]
    assert log(night)[0] == "player1 added 60 seconds for table 1 of round 1. Reason: 网络故障"


def test_added_time_puts_off_the_start_or_the_next_round(plan_night):
    night = plan_night(3)
    night.rule("add-time", seconds=3000)
    night.check_in(*night.players)
    night.wait(night.LEAD + 2999)
    assert night.row.status == "scheduled"
    night.wait(1)
    night.play_round_into_a_break()
    planned = night.row.next_round_at
    night.rule("add-time", seconds=60)
    assert night.row.next_round_at == night.row.due_at == planned + timedelta(seconds=60)


def test_a_substitute_takes_the_seat_and_each_keeps_the_hands_that_they_finished(start_night):
    night = start_night(3, hands_per_round=2)
    table, newcomer = night.tables()[0], night.add_member()
    night.play_table(table, hands=1)
    leaver = current(table).seats[1].user
    night.rule("substitute", table=table, seat=1, user=newcomer.pk)
    night.play_round()
    hands = {line["user"]["id"]: [h["hand"] for h in line["hands"]] for line in night.get("standings")["results"]}
    assert (hands[str(leaver.pk)], hands[str(newcomer.pk)]) == ([1], [2])
    assert (night.status_of(leaver), newcomer in night.seated(2)) == ("withdrawn", True)
    assert night.scores() == night.recount()
    assert log(night) == [f"player1 replaced {leaver} with {newcomer} at table 1 of round 1. Reason: 网络故障"]


def test_a_player_with_a_bye_who_substitutes_has_had_no_bye(start_night):
    night = start_night(4)
    (resting,) = set(night.players) - night.seated()
    night.rule("substitute", table=night.tables()[0], seat=0, user=resting.pk)
    assert [line["byes"] for line in night.get()["standings"]] == [0] * 4


def test_in_a_knockout_a_substitute_only_stands_in(start_night):
    night = start_night(6, format="knockout")
    night.play_round()
    final, outsider = night.tables()[0], night.add_member()
    eliminated = next(player for player in night.players if player not in night.seated())
    assert night.refusal("substitute", table=final, seat=0, user=eliminated.pk) == "eliminated"
    night.rule("substitute", table=final, seat=0, user=outsider.pk)
    assert len(night.play_to_the_end()["standings"]) == 6
    assert str(outsider.pk) not in night.scores()


def test_a_voided_hand_leaves_the_standings_and_the_ledger_even_after_the_end(start_night):
    night = start_night(3, rules={"game": "chuxiong"}, rounds=1)
    night.play_to_the_end()
    assert any(night.scores().values())
    night.rule("void-hand", table=night.tables()[0], hand_number=1)
    assert list(night.scores().values()) == [0, 0, 0]
    assert {total for _, total in LedgerEntry.objects.values_list("user").annotate(Sum("amount"))} == {0}
    assert night.get("standings")["results"][0]["hands"][0]["voided"]
    assert night.refusal("void-hand", table=night.tables()[0], hand_number=1) == "already_voided"


def test_voiding_the_hand_in_play_lets_the_round_go_on(start_night):
    night = start_night(3)
    night.rule("void-hand", table=night.tables()[0], hand_number=1)
    night.wait(0)
    assert (night.row.round_number, list(night.scores().values())) == (2, [0, 0, 0])


def test_corrections_add_up_and_show_apart_from_the_hands(start_night):
    night = start_night(3)
    for amount in (10, -3):
        night.rule("correct-score", user=night.players[2].pk, amount=amount)
    leader = night.get()["standings"][0]
    assert (leader["user"]["id"], leader["score"], leader["correction"]) == (str(night.players[2].pk), 7, 7)
    assert log(night)[1] == "player1 changed the score of player4 by -3. Reason: 网络故障"


def test_an_organiser_can_withdraw_a_player(start_night):
    night = start_night(4)
    night.rule("withdraw-player", user=night.players[0].pk)
    night.play_round()
    assert night.seated() == set(night.players[1:])


def test_cancelling_closes_the_tables_and_gives_the_reason(start_night):
    night = start_night(6)
    night.rule("cancel")
    night.wait(3600)
    shown = night.get()
    assert (shown["status"], shown["final"], len(shown["pairings"])) == ("cancelled", False, 1)
    assert shown["cancel_reason"] == "player1 cancelled the tournament. Reason: 网络故障"
    assert set(Table.objects.values_list("status", flat=True)) == {"finished"}
    assert night.refusal("cancel") == "tournament_over"


@pytest.mark.parametrize(
    ("route", "body", "code"),
    [
        ("add-time", {"seconds": 0}, "out_of_range"),
        ("add-time", {"seconds": 5, "table": "elsewhere"}, "no_such_table"),
        ("void-hand", {"hand_number": 10**20}, "out_of_range"),
        ("void-hand", {"hand_number": 2}, "no_such_hand"),
        ("void-hand", {"hand_number": 1, "table": "elsewhere"}, "no_such_table"),
        ("substitute", {"seat": 3, "user": None}, "no_such_seat"),
        ("substitute", {"seat": 0, "user": "outsider"}, "player_not_a_member"),
        ("substitute", {"seat": 0, "user": "9" * 30}, "invalid_input"),
        ("correct-score", {"user": "player", "amount": 0}, "empty_correction"),
        ("correct-score", {"user": "player", "amount": 10**20}, "out_of_range"),
        ("correct-score", {"user": "outsider", "amount": 1}, "not_ranked"),
        ("check-in-player", {"user": "outsider"}, "player_not_a_member"),
        ("withdraw-player", {"user": "outsider"}, "not_registered"),
    ],
)
def test_a_bad_ruling_is_refused_and_not_logged(start_night, make_user, route, body, code):
    night, other = start_night(3, hands_per_round=2), start_night(3)
    named = {"outsider": make_user().pk, "player": night.players[0].pk, "elsewhere": other.tables()[0]}
    body = {"table": night.tables()[0]} | {key: named.get(value, value) for key, value in body.items()}
    assert (night.refusal(route, **body), log(night)) == (code, [])


def test_the_log_is_in_the_readers_language(start_night, api_client):
    night = start_night(3)
    night.rule("void-hand", table=night.tables()[0], hand_number=1)
    line = api_client(night.players[0]).get(night.url("log")).json()["results"][0]
    assert line["text"] == "player1 作废了第 1 轮第 1 桌的第 1 局。原因：网络故障"


def test_time_added_during_a_pause_is_still_there_after_it(start_night):
    night = start_night(3, clock=30)
    (table,) = night.tables()
    night.rule("add-time", seconds=60)
    night.wait(10)
    night.rule("pause")
    night.wait(600)
    night.rule("add-time", seconds=120)
    clock.give_time_back()
    night.rule("substitute", table=table, seat=current(table).to_act[0].number, user=str(night.add_member().pk))
    night.wait(600)
    night.rule("resume")
    assert current(table).table.deadline == timezone.now() + timedelta(seconds=30 + 60 - 10 + 120)


def test_time_added_to_a_paused_break_counts_from_the_resumption(start_night):
    night = start_night(3)
    night.play_round_into_a_break()
    night.rule("pause")
    night.rule("add-time", seconds=120)
    night.wait(600)
    night.rule("resume")
    night.wait(119)
    assert night.row.round_number == 1
    night.wait(1)
    assert night.row.round_number == 2


@pytest.mark.parametrize("paused", [False, True])
def test_time_added_between_hands_puts_off_the_next_deal(start_night, settings, paused):
    night = start_night(3, hands_per_round=2)
    (table,) = night.tables()
    settings.DIZHU_PACE = 1
    night.play_table(table, hands=1)
    if paused:
        night.rule("pause")
    night.rule("add-time", seconds=60)
    if paused:
        night.rule("resume")
    night.wait(60)
    assert current(table).hand.number == 1
    night.wait(RESULT_PAUSE.seconds)
    assert current(table).hand.number == 2


def test_time_added_in_a_bots_turn_goes_to_the_next_person(start_night):
    night = start_night(3, rules={"game": "chuxiong"})
    (table,) = night.tables()
    night.rule("substitute", table=table, seat=current(table).to_act[0].number, user=None)
    night.rule("add-time", seconds=60)
    night.wait(0)
    assert current(table).table.deadline == timezone.now() + timedelta(seconds=90)


@pytest.mark.parametrize("route", ["withdraw-player", "check-in-player"])
def test_a_ruling_on_a_player_repeated_is_logged_once(plan_night, route):
    night = plan_night(1)
    night.do("register", night.players[0])
    assert night.rule(route, user=night.players[0].pk) == night.rule(route, user=night.players[0].pk)
    assert len(log(night)) == 1


def test_each_ruling_reaches_the_tables_that_it_concerns_with_its_reason(start_night):
    night = start_night(6, hands_per_round=2)
    own, other = night.tables()
    player = current(own).seats[1].user
    night.rule("pause")
    night.rule("correct-score", user=player.pk, amount=5)
    night.rule("substitute", table=other, seat=2, user=None)
    night.rule("cancel")

    def told(table):
        assert {ruling["reason"] for ruling in current(table).table.rulings} == {"网络故障"}
        return [(ruling["kind"], ruling["seat"]) for ruling in current(table).table.rulings]

    assert told(own) == [("paused", 0), ("score_corrected", 1), ("closed", 0)]
    assert told(other) == [("paused", 0), ("substituted", 2), ("closed", 0)]
    event = night.client(player).get(f"/api/v1/tables/{own}/").json()["event"]
    assert (event["round"], event["rounds"]) == (1, 2)
