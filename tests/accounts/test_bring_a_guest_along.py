"""A guest who logs in keeps everything that they had, and sees no cards that they could not see before."""

import pytest
from django.test import Client

from accounts.clubs.models import Membership, RosterEntry
from accounts.clubs.services.clubs import create_club
from accounts.clubs.services.members import add_member
from accounts.friends.models import Block
from accounts.models import User
from accounts.sanctions import services
from accounts.sanctions.selectors import refusal_to_speak
from accounts.services import deletion, recovery
from accounts.services.merging import merge_guest
from accounts.signals import MergeStep, guest_merging
from tables.chat.models import Line
from tables.live import settle
from tables.moderation.models import Report
from tables.ratings.models import Standing
from tables.ratings.services import ratings, results
from tables.services import seating
from tests.support.party import Party
from tests.support.tasks import lose_tasks
from tests.tables.conftest import wait
from tests.tournaments.conftest import plan_night

__all__ = ["plan_night", "wait"]

PASSWORD = {"username": "张三", "password": "bomb-and-rocket"}


@pytest.fixture(autouse=True)
def _real_commits_and_no_pauses(transactional_db, settings):
    settings.DIZHU_PACE = 0
    lose_tasks()


@pytest.fixture
def seat(make_user, api_client):
    """`seat(guest)` is a table in play, with other users in the other seats."""

    def start(*users, ready=True):
        users = [*users, *(make_user() for _ in range(3 - len(users)))]
        table = Party(users, api_client, rules={"game": "classic"}, hands=1)
        for number in range(3 * ready):
            table.post(number, "ready")
        return table

    return start


@pytest.fixture
def merge(api_client, log_in, guest, member):
    def send():
        assert log_in(by=api_client(guest)).status_code == 200

    return send


@pytest.fixture
def print_slips(make_user, api_client):
    def send(names):
        organiser = make_user(password=PASSWORD["password"])
        roster, app = f"/api/v1/clubs/{create_club(organiser, '牌友会').pk}/roster", api_client(organiser)
        app.post(f"{roster}/import/", {"text": names})
        return organiser, app.post(f"{roster}/slips/").json()["slips"]

    return send


def browser_of(user):
    browser = Client()
    browser.force_login(user)
    return browser


@pytest.mark.parametrize("way_in", ["page", "admin", "api", "recovery page", "recovery api", "slip page", "slip api"])
def test_a_live_seat_comes_along_by_every_way_in(way_in, guest, member, seat, api_client, print_slips):
    account = member
    User.objects.filter(pk=member.pk).update(is_staff=True)
    recovering = {**PASSWORD, "recovery_code": recovery.issue_code(member)}
    _organiser, [slip] = print_slips("刘洋")
    table, app, browser = seat(guest), api_client(guest), browser_of(guest)
    before = table.snapshot()["view"]
    if way_in.startswith("slip"):
        account = RosterEntry.objects.get().user
    {
        "page": lambda: browser.post("/accounts/login/", PASSWORD),
        "admin": lambda: browser.post("/admin/login/", PASSWORD),
        "api": lambda: app.post("/api/v1/auth/login/", PASSWORD),
        "recovery page": lambda: browser.post("/accounts/recover/", recovering),
        "recovery api": lambda: app.post("/api/v1/auth/recover/", recovering),
        "slip page": lambda: browser.post(slip["url"]),
        "slip api": lambda: app.post("/api/v1/clubs/slips/redeem/", {"code": slip["code"]}),
    }[way_in]()

    account.refresh_from_db()
    table.clients[0] = api_client(account)
    assert (table.snapshot()["seat"], table.snapshot()["view"]) == (0, before)
    assert table.snapshot(1)["seats"][0]["name"] == account.display_name
    assert app.get("/api/v1/me/").status_code == 401
    assert table.finish()["totals"][0] == account.entries.get().amount


def test_a_guests_cookie_sent_to_the_api_becomes_the_accounts(api_client, guest, member, log_in, user_in):
    app = api_client()
    app.force_login(guest)
    log_in(by=app)
    assert user_in(app) == member


def test_hands_and_statistics_are_added_to_the_accounts(guest, member, seat, merge):
    tables = [seat(guest), seat(member)]
    total = sum(table.finish()["totals"][0] for table in tables)
    ratings.catch_up()
    merge()
    tallies = Standing.objects.get(user=member).tallies
    assert (tallies["hands"], tallies["score"]) == (2, total)
    assert [table.hand.players[0]["user"] for table in tables] == [str(member.pk)] * 2
    assert tables[0].snapshot(1)["seats"][0]["name"] == "张三"
    assert (member.entries.count(), member.results.count(), guest.standings.count()) == (2, 2, 0)
    ratings.rebuild()
    assert Standing.objects.get(user=member).tallies == tallies


def test_a_hand_that_is_being_counted_goes_to_the_account(guest, member, seat, merge, monkeypatch):
    table = seat(guest)
    table.play_hand()
    settle.settle_hand(table.id)
    read = results._drafts

    def read_then_merge(postings):
        yield from list(read(postings))
        merge()

    with monkeypatch.context() as patch:
        patch.setattr(results, "_drafts", read_then_merge)
        results.count_batch()
    ratings.catch_up()
    assert (member.results.count(), guest.results.count()) == (1, 0)


def test_at_one_table_the_guests_seat_is_auto_played_and_not_shown(guest, member, seat, merge):
    table = seat(member, guest)
    before = table.snapshot()["view"]
    merge()
    after = table.snapshot()
    assert (after["seat"], after["view"]) == (0, before)
    assert (after["seats"][1]["left"], after["seats"][1]["auto_play"]) == (True, True)
    totals = table.finish()["totals"]
    assert [member.entries.get().amount, guest.entries.get().amount] == totals[:2]


def test_in_one_waiting_room_the_guests_seat_is_freed(guest, member, seat, merge):
    table = seat(guest, member, ready=False)
    merge()
    assert (table.snapshot(1)["seats"][0], table.snapshot(1)["host"]) == (None, 1)


def test_a_guest_whom_the_host_removed_stays_out(guest, member, make_user, seat, merge, api_client):
    table = seat(make_user(), guest, ready=False)
    seating.vacate(table.id, table.users[0], number=1)
    merge()
    assert api_client(member).post(table.url("join")).json()["code"] == "removed_by_host"


def test_deleting_the_account_erases_the_guests_name_too(guest, member, seat, merge):
    table = seat(member, guest)
    table.finish()
    merge()
    table.snapshot(2)
    deletion.delete(member)
    assert table.snapshot(2)["seats"][1]["name"] != "游客1234"


def test_clubs_chat_blocks_and_reports_come_along(guest, member, make_user, seat, merge):
    other = make_user()
    both, own = create_club(member, "甲"), create_club(other, "乙")
    add_member(both, guest), add_member(own, guest)
    own.applications.create(user=member)
    table = seat(guest, other)
    Line.objects.create(table_id=table.id, author=guest, text="你好")
    table.post(1, "reports", user=str(guest.pk), reason="abuse")
    Block.objects.bulk_create(
        Block(user=user, blocked=blocked) for user, blocked in [(other, guest), (other, member), (member, guest)]
    )
    merge()
    assert dict(Membership.objects.filter(user=member).values_list("club__name", "role")) == {
        "甲": "owner",
        "乙": "member",
    }
    assert (guest.memberships.count(), own.applications.count()) == (0, 0)
    assert (Line.objects.get().author, Report.objects.get().subject) == (member, member)
    assert list(Block.objects.values_list("user", "blocked")) == [(other.pk, member.pk)]


@pytest.mark.parametrize("kind", ["mute", "rename"])
def test_a_sanction_comes_along(kind, guest, member, make_user, merge, api_client):
    services.impose(make_user(is_moderator=True), guest, kind, "辱骂")
    merge()
    assert bool(refusal_to_speak(member)) == (kind == "mute")
    assert api_client(member).post("/api/v1/me/", {"display_name": "别的"}).json()["code"] == "name_locked"
    assert api_client(member).post("/api/v1/me/", {"display_name": "张三"}).status_code == 200


def test_a_wrong_password_or_a_bot_account_takes_nothing(guest, member, seat, log_in, api_client):
    table = seat(guest)
    log_in(password="wrong", by=api_client(guest))
    User.objects.filter(pk=member.pk).update(is_bot=True)
    assert log_in(by=api_client(guest)).status_code == 200
    assert table.snapshot()["seats"][0]["user"] == str(guest.pk)


def test_people_on_one_roster_and_their_organiser_stay_apart_on_one_phone(print_slips, user_in):
    organiser, slips = print_slips("刘洋\n王芳")
    phone = Client()
    for slip in slips:
        phone.post(slip["url"])
    phone.post("/accounts/login/", {**PASSWORD, "username": organiser.username, "merge_slip_account": "on"})
    assert user_in(phone) == organiser
    assert sorted(RosterEntry.objects.values_list("user__display_name", "user__is_active")) == [
        ("刘洋", True),
        ("王芳", True),
    ]


@pytest.mark.parametrize("asked", [False, True])
@pytest.mark.parametrize("route", ["login", "recover"])
@pytest.mark.parametrize("by_api", [False, True])
def test_a_slips_account_is_merged_only_on_request(print_slips, member, api_client, by_api, route, asked):
    _organiser, [slip] = print_slips("刘洋")
    holder = RosterEntry.objects.get().user
    fields = PASSWORD | ({"recovery_code": recovery.issue_code(member)} if route == "recover" else {})
    fields |= {"merge_slip_account": True} if asked else {}
    phone = Client()
    phone.post(slip["url"])
    if by_api:
        assert api_client(holder).post(f"/api/v1/auth/{route}/", fields).status_code == 200
    else:
        assert phone.post(f"/accounts/{route}/", fields).status_code == 302
    holder.refresh_from_db()
    assert (RosterEntry.objects.get().user, holder.is_active) == ((member, False) if asked else (holder, True))
    assert member.memberships.exists() == asked


def test_only_a_slip_holder_is_asked_and_the_box_starts_unticked(print_slips, guest):
    _organiser, [slip] = print_slips("刘洋")
    phone = Client()
    phone.post(slip["url"])
    asked, told = phone.get("/accounts/login/"), browser_of(guest).get("/accounts/login/")
    assert not asked.context["form"]["merge_slip_account"].value()
    assert ('class="notice"' in asked.text, 'class="notice"' in told.text) == (False, True)
    assert "merge_slip_account" not in told.text


def test_slips_of_two_clubs_on_one_phone_stay_two_accounts(print_slips):
    phone = Client()
    for name in ("刘洋", "王芳"):
        _organiser, [slip] = print_slips(name)
        phone.post(slip["url"])
    assert [(entry.user.is_active, entry.user.memberships.count()) for entry in RosterEntry.objects.all()] == [
        (True, 1)
    ] * 2


def test_the_steps_of_a_merge_run_in_order_and_a_failure_undoes_them_all(guest, member, seat):
    def fail_at_the_end(sender, **_):
        steps.append(sender.name)
        if sender == MergeStep.CLUBS:
            raise RuntimeError

    steps, table = [], seat(guest)
    guest_merging.connect(fail_at_the_end)
    with pytest.raises(RuntimeError):
        merge_guest(guest, member)
    guest_merging.disconnect(fail_at_the_end)
    assert steps == ["TOURNAMENTS", "TABLES", "RESULTS", "CLUBS"]
    assert table.snapshot()["seats"][0]["user"] == str(guest.pk)


@pytest.fixture
def night(plan_night, guest, member):
    night = plan_night(4, format="duplicate")
    add_member(night.club, guest), add_member(night.club, member)
    night.check_in(*night.players, guest)
    return night


def test_of_two_entries_the_one_that_has_checked_in_stays(night, member, merge):
    night.do("register", member)
    merge()
    assert (night.status_of(member), night.row.entries.count()) == ("checked_in", 5)


def test_logging_in_does_not_undo_an_organisers_withdrawal(night, guest, member, merge):
    night.do("register", member)
    night.rule("withdraw-player", user=str(guest.pk))
    merge()
    assert night.post("check-in", member).json()["code"] == "withdrawn_by_organiser"


def test_a_guest_plays_on_in_a_tournament_as_the_account(night, guest, member, merge):
    night.do("register", member)
    night.check_in(night.add_member())
    night.wait(night.LEAD)
    night.play_round()
    before = night.scores()
    merge()
    before[str(member.pk)] = before.pop(str(guest.pk))
    assert night.scores() == before
    assert member in night.seated()
    assert night.play_to_the_end()["status"] == "finished"


def test_where_both_have_played_the_standings_hold_and_no_second_seat_is_shown(night, guest, member, merge):
    night.check_in(member)
    night.wait(night.LEAD)
    night.play_round()
    before = night.scores()
    merge()
    assert night.scores() == before
    assert (night.status_of(guest), night.status_of(member)) == ("withdrawn", "checked_in")
    assert len(night.client(member).get("/api/v1/me/").json()["tables"]) == 1
    assert night.play_to_the_end()["status"] == "finished"
