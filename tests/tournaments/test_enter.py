from datetime import timedelta

from django.utils import timezone

from accounts.clubs.services.members import add_member
from accounts.clubs.signals import member_left
from tables.live import clock, presence
from tables.live.table import current
from tables.models import Seat
from tables.services import seating
from tests.support.party import take_turn


def statuses(night):
    return [entry["status"] for entry in night.get("entries")["results"]]


def test_check_in_opens_half_an_hour_before_the_start(plan_night):
    night = plan_night(1, starts_at=(timezone.now() + timedelta(minutes=31)).isoformat())
    assert night.do("register", night.players[0])["entry"]["status"] == "registered"
    assert night.refusal("check-in", night.players[0]) == "check_in_not_open"
    night.wait(60)
    assert night.do("check-in", night.players[0])["entry"]["status"] == "checked_in"


def test_asking_twice_is_asking_once(plan_night):
    night = plan_night(1)
    for route in ("register", "register", "check-in", "check-in", "register"):
        night.do(route, night.players[0])
    assert statuses(night) == ["checked_in"]


def test_a_withdrawal_promotes_the_first_on_the_waiting_list_and_a_return_joins_its_end(plan_night):
    night = plan_night(5, max_players=3)
    for player in night.players:
        night.do("register", player)
        night.wait(1)
    assert statuses(night) == ["registered"] * 3 + ["waiting"] * 2
    night.do("withdraw", night.players[0])
    night.do("register", night.players[0])
    night.do("withdraw", night.players[1])
    assert [night.status_of(player) for player in night.players] == ["waiting", "withdrawn", *["registered"] * 3]


def test_at_the_start_an_unclaimed_place_goes_to_somebody_waiting_who_has_come(plan_night):
    night = plan_night(5, max_players=3)
    for player in night.players:
        night.do("register", player)
    absent, *came, waiting_at_home, waiting_here = night.players
    night.check_in(*came, waiting_here)
    assert night.status_of(waiting_here) == "waiting"
    night.wait(night.LEAD)
    assert night.seated() == {*came, waiting_here}
    assert night.status_of(waiting_at_home) == night.do("check-in", absent)["entry"]["status"] == "waiting"
    night.do("withdraw", came[0])
    assert (night.status_of(absent), night.status_of(waiting_at_home)) == ("checked_in", "waiting")


def test_players_find_their_table_and_need_no_ready(start_night):
    night = start_night(3)
    client = night.client(night.players[0])
    assert client.get("/api/v1/me/").json()["tables"] == [night.get(user=night.players[0])["table"]] == night.tables()
    assert client.get(f"/api/v1/tables/{night.tables()[0]}/").json()["status"] == "playing"


def test_a_late_entrant_plays_from_the_next_round_and_is_given_nothing_for_the_first(start_night):
    night = start_night(5)
    late = night.add_member()
    assert night.do("check-in", late)["table"] is None
    assert str(late.pk) not in night.scores()
    night.play_round()
    line = next(line for line in night.get()["standings"] if line["user"]["id"] == str(late.pk))
    assert (late in night.seated(), line["score"], line["byes"]) == (True, 0, 0)
    assert night.refusal("check-in", night.add_member()) == "entry_closed"


def test_withdrawing_and_returning_keeps_the_score_and_earns_no_bye(start_night):
    night = start_night(4, rounds=3)
    leaver = min(night.seated(), key=lambda user: user.pk)
    night.do("withdraw", leaver)
    assert Seat.objects.get(user=leaver).auto_play
    night.play_round()
    assert leaver not in night.seated()
    night.check_in(leaver)
    assert night.scores() == night.recount()
    line = next(line for line in night.get("standings")["results"] if line["user"]["id"] == str(leaver.pk))
    assert ([hand["round"] for hand in line["hands"]], line["byes"]) == ([1], 0)


def test_a_no_show_is_auto_played_then_dropped_and_may_come_back(start_night):
    night = start_night(6, rounds=3)
    absent = night.players[0]
    night.play_round(absent=[absent])
    assert (night.status_of(absent), absent in night.seated()) == ("dropped", False)
    assert [(line["kind"], line["player"]["id"]) for line in night.get("log")["results"]] == [
        ("dropped", str(absent.pk))
    ]
    night.check_in(absent)
    night.play_round()
    assert absent in night.seated()


def test_a_no_show_who_turns_up_before_the_round_ends_is_kept(start_night):
    night = start_night(6, clock=600)
    first, second = night.tables()
    absent = current(first).people[0].user
    night.rule("add-time", table=second, seconds=3600)
    night.play_table(first, absent=[absent])
    night.wait(1)
    night.check_in(absent)
    night.play_table(second)
    assert absent in night.seated(2)


def test_whoever_leaves_or_falls_silent_is_dropped_but_not_somebody_watching_their_auto_play(start_night):
    night = start_night(3, rules={"game": "chuxiong"}, spares="bots", clock=600)
    table_id, (leaver, silent, watcher) = night.tables()[0], night.players
    moved = set()
    while len(moved) < 3:
        live = current(table_id)
        moved.add(live.to_act[0].user)
        take_turn(live, live.to_act[0])
    night.wait(120)
    presence.mark_seen(table_id, watcher.pk)
    seating.leave(table_id, leaver)
    for player in (silent, watcher):
        clock.set_auto_play(table_id, player, on=True)
    night.play_round()
    assert [night.status_of(player) for player in night.players] == ["dropped", "dropped", "checked_in"]


def test_a_phone_left_open_on_the_table_does_not_keep_its_owner_in(start_night):
    night = start_night(3, rules={"game": "chuxiong"}, spares="bots", hands_per_round=2)
    table_id, gone = night.tables()[0], night.players[0]
    night.play_table(table_id, hands=1)
    presence.mark_connected([presence.Connection(table_id, gone.pk, "socket")], timedelta(days=1))
    night.play_round(absent=[gone])
    assert night.seated(2) == set(night.players[1:])


def test_a_knockout_takes_nobody_past_a_cut(start_night):
    night = start_night(9, format="knockout", rounds=3)
    assert night.refusal("check-in", night.add_member()) == "entry_closed"
    night.play_round_into_a_break()
    ranked = [next(p for p in night.players if str(p.pk) == user) for user in night.scores()]
    assert night.refusal("check-in", ranked[-1]) == "eliminated"
    night.do("withdraw", ranked[0])
    night.wait(30)
    assert (night.row.round_number, night.refusal("check-in", ranked[0])) == (2, "eliminated")


def test_leaving_the_club_withdraws_from_its_events(plan_night):
    night = plan_night(1)
    night.check_in(*night.players)
    member_left.send(sender=None, club=night.club, user=night.players[0])
    assert statuses(night) == ["withdrawn"]


def test_only_an_entrant_can_withdraw_and_nothing_changes_after_the_end(plan_night):
    night = plan_night(1)
    assert night.refusal("withdraw", night.players[0]) == "not_registered"
    night.rule("cancel")
    assert {night.refusal(route, night.players[0]) for route in ("register", "check-in", "withdraw")} == {
        "tournament_over"
    }


def test_only_an_organiser_undoes_an_organisers_withdrawal(start_night):
    night = start_night(3, rounds=3)
    player, auto_play = night.players[0], f"/api/v1/tables/{night.tables()[0]}/auto-play/"
    night.rule("withdraw-player", user=player.pk)
    night.do("withdraw", player)
    assert {night.refusal(route, player) for route in ("register", "check-in")} == {"withdrawn_by_organiser"}
    assert night.client(player).post(auto_play, {"on": False}).json()["code"] == "withdrawn_by_organiser"
    night.rule("check-in-player", user=player.pk)
    assert night.client(player).post(auto_play, {"on": False}).status_code == 200
    night.do("withdraw", player)
    assert night.do("check-in", player)["entry"]["status"] == "checked_in"


def test_being_substituted_is_an_organisers_withdrawal(start_night):
    night = start_night(3)
    leaver = current(night.tables()[0]).seats[0].user
    night.rule("substitute", table=night.tables()[0], seat=0, user=None)
    assert night.refusal("check-in", leaver) == "withdrawn_by_organiser"


def test_nobody_plays_in_two_tournaments_at_once(plan_night):
    first, second = plan_night(3), plan_night(3, spares="bots")
    both = first.players[0]
    add_member(second.club, both)
    first.check_in(*first.players)
    second.check_in(both, *second.players)
    first.rule("start")
    second.rule("start")
    assert (both in first.seated(), both in second.seated(), second.status_of(both)) == (True, False, "registered")
    assert second.get("log")["results"][0]["kind"] == "plays_elsewhere"
    assert second.refusal("check-in", both) == "in_another_tournament"
    assert second.refusal("check-in-player", user=both.pk) == "in_another_tournament"
    assert second.refusal("substitute", table=second.tables()[0], seat=0, user=both.pk) == "in_another_tournament"
    first.do("withdraw", both)
    second.check_in(both)
    second.play_round()
    assert both in second.seated(2)
    assert first.refusal("check-in", both) == "in_another_tournament"


def test_somebody_who_moved_to_another_tournament_cannot_take_their_old_seat_back(start_night):
    night = start_night(3)
    mover, (old_table,) = night.players[0], night.tables()
    night.do("withdraw", mover)
    night.id = night.create(starts_at=(timezone.now() + timedelta(minutes=5)).isoformat()).json()["id"]
    night.check_in(mover, night.add_member(), night.add_member())
    night.rule("start")
    assert night.client(mover).post(f"/api/v1/tables/{old_table}/auto-play/", {"on": False}).status_code == 403
    assert current(old_table).seat_of(mover.pk).auto_play
