"""A large round opens and closes in many transactions, and anything may happen between two of them."""

from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.clubs.services.members import add_member
from accounts.services import deletion
from accounts.services.merging import merge_guest
from accounts.site.models import SiteSettings
from accounts.site.selectors import cache_settings
from tables.live import settle
from tables.models import Hand, Seat, Table
from tests.support.tasks import lose_tasks
from tournaments.models import Entry, Placement, TableBatch
from tournaments.services import attendance, broadcasts, closing, director, entries, opening


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    """One table in a transaction. `advance` takes one step, and its next task comes with `night.wait`."""
    monkeypatch.setattr(opening, "MOST_TABLES_AT_ONCE", 1)
    monkeypatch.setattr(opening, "TABLES_PER_BATCH", 1)
    monkeypatch.setattr(broadcasts, "TABLES_PER_BATCH", 1)
    monkeypatch.setattr(closing, "_RELEASES_PER_STEP", 1)
    monkeypatch.setattr(director, "_DROPS_PER_TRANSACTION", 1)
    monkeypatch.setattr(director, "_WORK_SECONDS", -1)
    monkeypatch.setattr(director, "_RULING_SECONDS", -1)


@pytest.fixture
def half_open(plan_night):
    """Nine players, of whose three tables only the first is open."""

    def start(**terms):
        night = plan_night(9, **terms)
        night.check_in_everybody()
        with time_machine.travel(night.row.starts_at, tick=False):
            director.advance(night.id)
        assert Table.objects.filter(round_table__round__tournament=night.id).count() == 1
        return night

    return start


def last_paired(night):
    return Entry.objects.get(pk=TableBatch.objects.last().lineups[0][0]).user


def finish_opening(night):
    night.wait(night.LEAD)
    assert not night.row.is_opening


def during(monkeypatch, module, name, event):
    """Makes `event` happen once, right after the function has done its work without the lock."""
    original = getattr(module, name)

    def interrupted(*arguments):
        monkeypatch.setattr(module, name, original)
        result = original(*arguments)
        event()
        return result

    monkeypatch.setattr(module, name, interrupted)


def test_after_a_crash_the_sweep_opens_the_rest_once(half_open):
    night = half_open()
    lose_tasks()
    finish_opening(night)
    assert (len(night.tables()), night.seated()) == (3, set(night.players))
    assert Placement.objects.count() == Seat.objects.count() == 9


def test_a_program_is_shown_a_round_only_when_all_its_tables_are_open(half_open):
    def read():
        shown, seating = night.get(), night.client().get(night.url("rounds/1"))
        tables = [len(each["tables"]) for each in shown["pairings"]]
        return shown["status"], shown["round"], shown["opening"], tables, seating.status_code

    night, first = half_open(), Seat.objects.first()
    assert read() == ("scheduled", 0, True, [], 404)
    assert night.get(user=first.user)["table"] == first.table_id
    finish_opening(night)
    assert read() == ("running", 1, False, [3], 200)


def test_a_ruling_is_answered_when_it_has_reached_every_table(plan_night, monkeypatch):
    monkeypatch.setattr(director, "_RULING_SECONDS", 600)
    night = plan_night(9)
    night.check_in_everybody()
    night.rule("start")
    assert len(night.tables()) == 3
    night.rule("pause")
    assert list(Table.objects.values_list("paused", flat=True)) == [True] * 3


def test_a_round_does_not_end_and_no_deal_is_shown_before_every_table_has_opened(half_open):
    night = half_open(format="duplicate")
    first = Table.objects.get().id
    settle.void_hand(first, 1)
    settle.settle_hand(first)
    finish_opening(night)
    assert (night.row.next_round_at, Hand.objects.filter(released=True).count()) == (None, 0)
    assert len({str(hand.deal) for hand in Hand.objects.all()}) == 1
    night.play_round_into_a_break()
    assert Hand.objects.filter(released=True).count() == 3


@pytest.mark.parametrize("by_organiser", [False, True])
def test_someone_who_withdraws_before_their_table_opens_is_auto_played(half_open, by_organiser):
    night = half_open()
    player = last_paired(night)
    night.rule("withdraw-player", user=str(player.pk)) if by_organiser else night.do("withdraw", player)
    finish_opening(night)
    assert list(Seat.objects.filter(auto_play=True).values_list("user", "locked")) == [(player.pk, by_organiser)]


def test_an_account_deleted_before_its_table_opens_is_auto_played(half_open):
    night = half_open()
    deletion.delete(player := last_paired(night))
    finish_opening(night)
    assert list(Seat.objects.filter(auto_play=True, left=True).values_list("user", flat=True)) == [player.pk]


@pytest.mark.parametrize("account_is", ["not entered", "entered late", "paired too"])
def test_a_guest_merged_before_their_table_opens(half_open, make_user, account_is):
    night = half_open()
    guest = last_paired(night)
    type(guest).objects.filter(pk=guest.pk).update(is_guest=True)
    if account_is == "paired too":
        account = Entry.objects.get(pk=TableBatch.objects.last().lineups[0][1]).user
    else:
        add_member(night.club, account := make_user())
    if account_is == "entered late":
        night.check_in(account)
    merge_guest(guest, account)
    finish_opening(night)
    assert list(account.seats.values_list("auto_play", flat=True)) == [False]
    assert list(guest.seats.values_list("auto_play", flat=True)) == ([True] if account_is == "paired too" else [])


def test_someone_whose_table_is_still_to_open_gets_no_second_seat(half_open, plan_night):
    night = half_open(rounds=1)
    player, first = last_paired(night), Table.objects.get().id
    assert night.refusal("substitute", table=first, seat=0, user=str(player.pk)) == "already_had_a_seat"
    assert entries.is_playing_elsewhere(plan_night().row, player.pk)


def test_no_table_opens_during_a_pause(half_open):
    night = half_open()
    night.rule("pause")
    night.wait(night.LEAD)
    assert list(Table.objects.values_list("paused", flat=True)) == [True]
    night.rule("resume")
    night.wait(1)
    assert list(Table.objects.values_list("paused", flat=True)) == [False] * 3


def test_no_table_opens_during_maintenance(half_open):
    night = half_open()
    cache_settings(SiteSettings.objects.update_or_create(pk=1, defaults={"maintenance": True})[0])
    night.wait(night.LEAD)
    assert Table.objects.count() == 1
    cache_settings(SiteSettings.objects.update_or_create(pk=1, defaults={"maintenance": False})[0])
    night.wait(2)
    assert Table.objects.count() == 3


@pytest.mark.parametrize("is_open", [False, True])
def test_a_cancellation_closes_every_table_and_opens_no_more(half_open, is_open):
    night = half_open(format="duplicate")
    if is_open:
        finish_opening(night)
    night.rule("cancel")
    night.wait(1)
    assert list(Table.objects.values_list("closure", flat=True)) == ["cancelled"] * (3 if is_open else 1)
    assert not Hand.objects.filter(released=False).exists()
    assert (night.row.due_at, night.row.rounds.filter(finished_at=None).count()) == (None, 0)


def test_rulings_reach_every_table_once_and_in_order(half_open):
    night = half_open()
    finish_opening(night)
    night.rule("pause")
    night.rule("add-time", seconds=100)
    night.rule("resume")
    lose_tasks()
    night.wait(0)
    for table in Table.objects.all():
        assert [ruling["kind"] for ruling in table.rulings] == ["paused", "time_added", "resumed"]
        assert (table.paused, table.deadline - timezone.now()) == (False, timedelta(seconds=table.clock + 100))


def test_those_who_come_or_go_during_the_draw_are_seated_or_left_out(plan_night, monkeypatch):
    night = plan_night(9, format="knockout")
    night.check_in_everybody()
    leaver, newcomers = night.players[0], [night.add_member() for _ in range(2)]
    during(monkeypatch, opening, "draw", lambda: (night.do("withdraw", leaver), night.check_in(*newcomers)))
    night.wait(night.LEAD)
    assert night.seated() == set(night.players) - {leaver}
    assert (Placement.objects.count(), len(night.tables())) == (10, 4)


def test_when_the_leader_withdraws_during_the_draw_the_byes_still_go_to_the_lowest(start_night, monkeypatch):
    night = start_night(9)
    night.play_round_into_a_break()
    by_id = {str(player.pk): player for player in night.players}
    leader, *others = (by_id[line["user"]["id"]] for line in night.get()["standings"])
    during(monkeypatch, opening, "draw", lambda: night.do("withdraw", leader))
    night.wait(night.row.break_seconds)
    assert night.seated(2) == set(others[:-2])


def test_someone_who_gets_a_place_at_the_start_is_seated_by_their_lot(plan_night):
    night = plan_night(5, max_players=4, min_players=3)
    night.do("register", night.players[0])
    night.check_in(*night.players[1:])
    for lot, player in enumerate(night.players):
        Entry.objects.filter(user=player).update(lot=lot)
    night.wait(night.LEAD)
    assert night.seated() == set(night.players[2:])


def test_a_correction_during_the_draw_decides_the_seating(start_night, monkeypatch):
    night = start_night(9)
    night.play_round_into_a_break()
    last = night.get()["standings"][-1]["user"]["id"]
    during(monkeypatch, opening, "draw", lambda: night.rule("correct-score", user=last, amount=100_000))
    night.wait(night.row.break_seconds)
    assert Seat.objects.filter(table=night.tables(2)[0], user=last).exists()


def test_a_correction_while_the_cut_is_decided_counts(start_night, monkeypatch):
    night, lifted = start_night(6, format="knockout"), []

    def lift_the_last():
        lifted.append(night.get()["standings"][-1]["user"]["id"])
        night.rule("correct-score", user=lifted[0], amount=100_000)

    during(monkeypatch, closing, "decide_cut", lift_the_last)
    night.play_round()
    assert lifted[0] in {str(player.pk) for player in night.seated(2)}


def test_an_absent_player_who_checks_in_while_the_round_closes_is_not_dropped(start_night, monkeypatch):
    night = start_night(6)
    back, gone = absent = night.players[:2]
    for player in absent:
        night.client(player).post(f"/api/v1/tables/{player.seats.get().table_id}/leave/")

    def check_in_again():
        with time_machine.travel(timezone.now() + timedelta(seconds=1), tick=False):
            night.check_in(back)

    during(monkeypatch, attendance, "absentees", check_in_again)
    night.play_round()
    assert (night.status_of(back), night.status_of(gone)) == ("checked_in", "dropped")


def test_a_batch_takes_as_many_queries_for_eight_tables_as_for_one(plan_night, monkeypatch):
    def count_queries(tables):
        monkeypatch.setattr(opening, "TABLES_PER_BATCH", tables)
        night = plan_night(6 * tables)
        night.check_in_everybody()
        with time_machine.travel(night.row.starts_at, tick=False):
            director.advance(night.id)
            with CaptureQueriesContext(connection) as queries:
                director.advance(night.id)
        assert len(night.tables()) == 2 * tables
        return len(queries)

    assert count_queries(1) == count_queries(8)
