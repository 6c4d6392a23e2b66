import re

import pytest
from django.test import Client

from accounts.clubs.models import RosterEntry
from accounts.clubs.services.clubs import create_club
from tables.live.table import current
from tests.config.admin.test_operate import do
from tests.support.party import Party, take_turn
from tests.support.tasks import work_off

OLD, NEW = "the old password", "a new password"


@pytest.fixture
def victim(make_user):
    return make_user("阿丽", OLD)


@pytest.fixture
def take_over(admin, api_client):
    """The admin resets a password, and uses the code."""

    def send(user):
        code = code_in(admin.get(do(admin, user, "reset_password").url))
        fields = {"username": user.username, "recovery_code": code, "password": NEW}
        token = api_client().post("/api/v1/auth/recover/", fields).json()["token"]
        return api_client(HTTP_AUTHORIZATION=f"Bearer {token}")

    return send


@pytest.fixture
def seat(make_user, api_client):
    def start(*users):
        users = [*users, *(make_user() for _ in range(3 - len(users)))]
        table = Party(users, api_client, rules={"game": "classic"}, hands=2)
        for number in range(3):
            table.post(number, "ready")
        return table

    return start


def code_in(page):
    return re.search(r'recovery-code">([\w-]+)', page.text)[1]


def play_on_to_the_next_hand(table):
    while (live := current(table.id)).hand.number == 1:
        take_turn(live, live.to_act[0]) if live.to_act else work_off()


def test_a_reset_ends_the_password_sessions_and_tokens(admin, victim, browser_of, api_client):
    browser, app = browser_of(victim), api_client(victim)
    do(admin, victim, "reset_password")
    assert api_client().post("/api/v1/auth/login/", {"username": "阿丽", "password": OLD}).status_code == 400
    assert [client.get("/api/v1/me/").status_code for client in (browser, app)] == [401, 401]


def test_the_code_survives_a_reload_in_another_language_but_not_leaving(admin, victim, boss, browser_of):
    address = do(admin, victim, "reset_password").url
    page = admin.get(address)
    admin.post("/language/", {"language": "zh-hans", "next": address})
    assert code_in(admin.get(address)) == code_in(page)
    assert browser_of(boss).get(address).status_code == 302
    admin.get(page.context["back"])
    assert admin.get(address).status_code == 302


def test_the_code_shows_no_hand_that_was_dealt_before(victim, seat, take_over):
    table = seat(victim)
    table.clients[0] = app = take_over(victim)
    answers = [app.get(table.url()), app.get(table.url("hints")), table.post(0, "join"), table.post(0, "actions")]
    assert {(answer.status_code, answer.json()["code"]) for answer in answers} == {(409, "hand_withheld")}
    play_on_to_the_next_hand(table)
    assert table.snapshot()["seat"] == 0


def test_nor_does_the_page_after_a_new_password_and_another_log_in(victim, seat, take_over):
    table, browser = seat(victim), Client()
    take_over(victim).post("/api/v1/me/password/", {"current_password": NEW, "password": OLD})
    browser.post("/accounts/login/", {"username": "阿丽", "password": OLD})
    page = browser.get(f"/t/{table.id}/")
    assert (page.status_code, page["Refresh"]) == (409, "5")


def test_nor_does_asking_for_a_rematch_that_is_under_way(victim, seat, take_over):
    table = seat(victim)
    table.finish()
    for number in range(3):
        table.post(number, "rematch")
    table.clients[0] = take_over(victim)
    assert table.post(0, "rematch").json()["code"] == "hand_withheld"


def test_an_admin_at_the_table_is_shown_no_later_hand_either(victim, boss, seat, take_over):
    table = seat(victim, boss)
    app = take_over(victim)
    play_on_to_the_next_hand(table)
    assert app.get(table.url()).json()["code"] == "hand_withheld"


def test_a_slips_cards_stay_hidden_in_the_account_that_it_is_merged_into(victim, boss, seat, api_client):
    roster, organiser = f"/api/v1/clubs/{create_club(boss, '牌友会').pk}/roster", api_client(boss)
    organiser.post(f"{roster}/import/", {"text": "刘洋"})
    [slip] = organiser.post(f"{roster}/slips/").json()["slips"]
    table, browser = seat(RosterEntry.objects.get().user), Client()
    browser.force_login(boss)  # a first scan hides the cards only from the organiser who issued the slip
    browser.post(slip["url"])
    browser.post("/accounts/login/", {"username": "阿丽", "password": OLD, "merge_slip_account": "on"})
    assert victim.seats.exists()
    assert browser.get(table.url()).json()["code"] == "hand_withheld"


def test_ones_own_recovery_code_hides_nothing(victim, seat, api_client):
    table = seat(victim)
    code = table.clients[0].post("/api/v1/me/recovery-code/", {"current_password": OLD}).json()["recovery_code"]
    api_client().post("/api/v1/auth/recover/", {"username": "阿丽", "recovery_code": code, "password": NEW})
    assert api_client(victim).get(table.url()).json()["seat"] == 0
