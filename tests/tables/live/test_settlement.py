import pytest
from django.db import IntegrityError
from django.db.models import Sum

from engine import record
from tables import tasks
from tables.models import LedgerEntry
from tests.support.tasks import lose_tasks, work_off

RULES = [{"mode": mode} for mode in ("full", "speed", "swap")] + [
    {"game": "chuxiong", "players": players} for players in (3, 4, 5)
]


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_a_table_plays_all_its_hands_and_its_books_agree(party, rules):
    table = party(people=1, bots=rules.get("players", 3) - 1, hands=2, rules={**rules, "stake": 7})
    final = table.finish()
    records = table.records()
    assert [each["number"] for each in records if each["counts"]] == [1, 2]
    for each in records:
        replayed = record.replay(each)
        assert list(replayed.game.outcome(replayed.state).scores) == each["scores"]
    assert final["totals"] == [sum(scores) for scores in zip(*(each["scores"] for each in records), strict=True)]
    assert LedgerEntry.objects.aggregate(all=Sum("amount"))["all"] == 0
    assert table.users[0].entries.aggregate(own=Sum("amount"))["own"] == final["totals"][0]


def test_a_hand_settles_once_however_often_the_task_runs(party):
    table = party(hands=2)
    table.play_hand()
    assert not LedgerEntry.objects.exists()
    for _ in range(3):
        tasks.settle(table.id)
    assert table.snapshot()["totals"] == table.records()[0]["scores"]
    assert LedgerEntry.objects.count() == 3


def test_the_database_itself_refuses_a_second_settlement(party):
    table = party()
    table.finish()
    with pytest.raises(IntegrityError):
        LedgerEntry.objects.create(hand=table.hand, seat=0, amount=1)


def test_a_lost_settlement_is_found_by_the_sweeper(party, wait):
    table = party()
    table.play_hand()
    lose_tasks()
    wait(1)
    assert table.snapshot()["status"] == "finished"


def test_a_redeal_is_recorded_but_is_not_a_hand(party):
    table = party()
    first = table.turn[0]
    table.pass_out()
    work_off()
    snapshot = table.snapshot()
    assert (snapshot["hand_number"], snapshot["deal_number"], snapshot["view"]["turn"]) == (1, 2, [(first + 1) % 3])
    assert [(each["scores"], each["counts"]) for each in table.records()] == [([0, 0, 0], False)]
    assert not LedgerEntry.objects.exists()


def test_in_a_room_the_host_bids_first_and_then_whoever_went_out(party):
    table = party(preset="room", hands=2)
    assert table.turn == [0]
    table.play_hand()
    went_out = table.snapshot()["view"]["counts"].index(0)
    work_off()
    assert table.turn == [went_out]


def test_the_result_stays_up_for_a_while(party, wait, settings):
    settings.DIZHU_PACE = 1
    table = party(hands=2)
    table.play_hand()
    wait(7)
    shown = table.snapshot()
    assert shown["outcome"]["scores"] == shown["totals"]
    assert [item["code"] for item in shown["outcome"]["items"]][:2] == ["stake", "bid"]
    assert shown["next_deal_at"]
    wait(1)
    assert (table.snapshot()["hand_number"], table.snapshot()["outcome"]) == (2, None)


def test_playing_again_brings_everyone_back_to_their_seats_and_keeps_the_rotation(party, make_user, api_client):
    table = party(people=2, bots=1, clock=20, rules={"mode": "speed"})
    assert table.post(0, "rematch").json()["code"] == "not_finished"
    table.finish()
    waiting = table.post(1, "rematch").json()
    assert (waiting["status"], waiting["seat"], waiting["clock"]) == ("waiting", 1, 20)
    assert table.snapshot()["rematch"] == waiting["id"]
    reader_of_a_replay = api_client(make_user())
    assert waiting["id"] not in reader_of_a_replay.get(table.url()).text
    assert reader_of_a_replay.post(table.url("rematch")).json()["code"] == "not_seated"
    playing = table.post(0, "rematch").json()
    assert (playing["id"], playing["status"], playing["seat"]) == (waiting["id"], "playing", 0)
    assert playing["view"]["first"] == (table.records()[-1]["deal"]["first"] + 1) % 3
