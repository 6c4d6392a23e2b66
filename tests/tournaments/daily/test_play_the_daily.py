import secrets
from datetime import timedelta

import pytest

from accounts.services.merging import merge_guest
from accounts.signals import account_erasing, account_exporting, account_handed_over, collect
from config.ops.metrics.checks import overdue_tables
from engine.record import encode
from tables.bots import process, turns
from tables.live import deal, play, schedule, table
from tables.live.settle import settle_hand
from tables.live.table import current
from tables.models import Hand, Move, Table
from tables.ratings.models import Posting
from tests.support.servers import eventually
from tests.support.tasks import lose_tasks, work_off
from tests.tournaments.daily.playing import cautious, first_hint, play_deals
from tournaments.daily.models import Day, Try
from tournaments.daily.services.playing import OPENING_TASK

SECONDS_TO_COMPILE = 900


def deals_at(table_id):
    return list(Hand.objects.filter(table=table_id).order_by("number").values_list("deal", flat=True))


def log_of(table_id):
    return list(Move.objects.filter(hand__table=table_id, hand__number=1).values_list("seat", "action"))


@pytest.mark.parametrize("game", ["classic", "chuxiong"])
def test_everybody_gets_the_same_six_deals_in_the_same_seat_against_experts(player, game):
    one, guest = player(), player(is_guest=True)
    snapshot = one.start(game)

    assert (snapshot["seat"], snapshot["hands"], snapshot["rated"], snapshot["deadline"]) == (0, 6, False, None)
    assert [seat["bot"] for seat in snapshot["seats"]] == [None, "expert", "expert"]
    assert guest.start(game)["view"]["hand"] == snapshot["view"]["hand"]
    one.finish(game)
    guest.finish(game, choose=cautious)
    assert deals_at(one.table) == deals_at(guest.table)
    assert len({str(each["hands"]) for each in deals_at(one.table)}) == 6
    assert not Posting.objects.exists()


def test_there_is_one_try_which_survives_a_restart(player):
    one = player()
    first = one.start()["id"]
    play_deals(first, 2)
    table._cache.clear()

    again = one.start()
    assert (again["id"], again["hand_number"]) == (first, 3)
    assert one.daily()["score"] is None
    total = play_deals(first, 4).seats[0].total
    assert (one.start()["id"], one.start()["status"]) == (first, "finished")
    assert one.at_table("rematch", "post").json()["code"] == "event_table"
    assert one.daily()["score"] == total == sum(each["score"] for each in one.daily()["deals"])


def test_the_table_waits_for_someone_who_is_away_or_has_left_and_does_not_call_them(player, clock, client):
    one = player()
    turn_id = one.start()["turn_id"]
    client.force_login(one.user)
    assert client.get("/tournaments/call/").content.strip() == b""
    one.at_table("leave", "post")
    clock.shift(timedelta(hours=5))

    row = Table.objects.get(id=one.table)
    assert (row.due_work, row.due_at) == ("", None)
    assert one.table not in [late.table_id for late in overdue_tables()]
    back = one.start()
    assert (back["turn_id"], back["seats"][0]["left"], back["seats"][0]["auto_play"]) == (turn_id, False, False)


def test_a_recovery_code_does_not_lock_the_player_out_for_the_day(player):
    one = player()
    one.start()
    account_handed_over.send(None, user=one.user)
    assert one.at_table().json()["view"]["hand"]


def test_looking_has_a_worker_open_the_day_once(player):
    one = player()
    lose_tasks()
    assert [one.daily()["par"], one.daily()["date"]] == [None, "2027-03-05"]
    assert lose_tasks() == [(OPENING_TASK, ["classic"])]
    assert not Day.objects.exists()


@pytest.mark.slow
@pytest.mark.parametrize("game", ["classic", "chuxiong"])
def test_whoever_plays_like_the_expert_meets_the_same_moves_and_scores_par(player, game, settings, monkeypatch, clock):
    one = player()
    one.daily(game=game)
    settings.DIZHU_PACE = 1000  # par takes no pauses

    def has_par():
        work_off()
        clock.shift(schedule.RETRY)  # the expert may still be loading
        return one.daily(game=game)["par"] is not None

    eventually(has_par, SECONDS_TO_COMPILE)
    settings.DIZHU_PACE = 0
    par_table = Day.objects.get().par_table_id
    par_moves = Move.objects.filter(hand__table=par_table, seat=0).values_list("hand__number", "sequence", "action")
    script = {(number, sequence): action for number, sequence, action in par_moves}

    def copy_par(who, deals):
        table_id = who.start(game)["id"]
        while (live := current(table_id)).table.hands_played < deals:
            if live.awaits_a_person:
                action = script[live.hand.number, live.move_count]
                play.act(table_id, who.user, request_id=secrets.token_hex(), turn_id=live.turn_id, action=action)
            for step in (turns.play_for_expert, settle_hand, deal.deal_next):
                step(table_id)

    with monkeypatch.context() as patch:
        patch.delattr(process, "think")  # every position is known by now
        copy_par(one, 6)
    assert one.daily(game=game)["score"] == one.daily(game=game)["par"]

    turns._known_moves.clear()
    copy_par(after_a_restart := player(), 1)
    assert log_of(after_a_restart.table) == log_of(par_table)


def test_a_move_is_not_remembered_for_another_position(player):
    passing, bidding = player(), player()
    positions = set()
    for who, choose in ((passing, cautious), (bidding, first_hint)):
        live = current(who.start()["id"])
        who.at_table("actions", "post", id="1", turn_id=live.turn_id, action=encode(choose(live, live.seats[0])))
        live = current(who.table)
        positions.add(turns._Turn(live, live.seats[1], live.event_plan.bot_seed, "expert").position)
    assert len(positions) == 2


def test_a_guest_who_signs_up_is_ranked_with_the_try_that_they_had(player):
    guest = player(is_guest=True)
    score = guest.finish()
    assert (guest.daily()["score"], guest.daily()["rank"], guest.daily()["standings"]) == (score, None, [])

    signed_up = guest.client.post("/api/v1/auth/register/", {"username": "张三", "password": "three kings and a pair"})
    guest.client.credentials(HTTP_AUTHORIZATION=f"Bearer {signed_up.json()['token']}")
    assert (guest.daily()["rank"], guest.daily()["streak"], guest.start()["status"]) == (1, 1, "finished")


def test_a_guests_try_becomes_that_of_an_account_which_has_not_played(player):
    guest, member = player(is_guest=True), player()
    play_deals(guest.start()["id"], 1)
    merge_guest(guest.user, member.user)
    assert member.start()["id"] == guest.table


def test_an_account_that_has_played_keeps_its_own_score(player, after_midnight):
    guest, member = player(is_guest=True), player()
    score = member.finish(choose=cautious)
    guest.finish()
    merge_guest(guest.user, member.user)

    assert [place["score"] for place in member.daily()["standings"]] == [score]
    assert member.at_table(table=guest.table).json()["seat"] is None
    after_midnight(31)
    assert not Hand.objects.filter(released=False).exists()


@pytest.mark.parametrize(("as_guest", "rank"), [(2, None), (1, 1)])
def test_an_account_is_not_ranked_for_deals_that_it_first_played_as_a_guest(player, as_guest, rank):
    guest, member = player(is_guest=True), player()
    play_deals(member.start()["id"], 1)
    play_deals(guest.start()["id"], as_guest)
    merge_guest(guest.user, member.user)

    score = member.finish(count=5)
    assert (member.daily()["score"], member.daily()["rank"]) == (score, rank)


def test_tries_are_exported_and_erased_with_the_account(player):
    one = player()
    score = one.finish()
    export = collect(account_exporting, one.user)
    assert [(str(each["date"]), each["game"], each["score"]) for each in export["daily"]] == [
        ("2027-03-05", "classic", score)
    ]
    assert export["hands"] == []
    account_erasing.send(None, user=one.user)
    assert not Try.objects.exists()


def test_the_button_makes_a_visitor_a_guest_and_seats_them(client):
    assert client.get("/daily/?game=chuxiong").status_code == 200
    response = client.post("/daily/play/", {"game": "chuxiong"})
    own = Try.objects.get(user__is_guest=True, day__game="chuxiong")
    assert response.url == own.table.get_absolute_url()
    assert response.url in client.get("/daily/?game=chuxiong").text


@pytest.mark.parametrize(
    ("query", "status"),
    [("game=go", 400), ("date=soon", 400), ("page=0", 400), ("date=2027-03-06", 404), ("date=0001-01-01", 404)],
)
def test_a_bad_query_is_refused(player, query, status):
    assert player().client.get(f"/api/v1/daily/?{query}").status_code == status
