import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import pytest
from django.db import connection
from django.urls import reverse

from accounts.clubs.models import RosterEntry
from accounts.clubs.services import slips
from accounts.clubs.services.clubs import create_club
from accounts.clubs.services.members import add_member
from accounts.models import User
from tests.support.forms import form_in
from tests.support.party import Party


@pytest.fixture
def slip(post, organiser):
    post(organiser, "roster/import", text="刘洋")
    return post(organiser, "roster/slips").json()["slips"][0]


@pytest.fixture
def redeem(api_client):
    return lambda code: api_client().post("/api/v1/clubs/slips/redeem/", {"code": code})


def test_a_slip_logs_its_person_in_once(slip, redeem, token_works, club, refusal):
    entered = redeem(slip["code"].lower()).json()
    assert (entered["user"]["display_name"], entered["club"]) == ("刘洋", club.pk)
    assert token_works(entered["token"])
    assert refusal(redeem(slip["code"])) == (409, "slip_used")


def test_the_code_is_not_stored(slip):
    assert slip["code"].replace("-", "") not in str(RosterEntry.objects.values().get()).replace("-", "").upper()


@pytest.mark.parametrize("code", ["-", "刘洋", "0000-0000-0000-0000"])
def test_a_wrong_code_opens_nothing_though_some_have_no_slip(post, owner, redeem, refusal, code):
    post(owner, "roster/import", text="刘洋")
    assert refusal(redeem(code)) == (404, "invalid_slip")


def test_a_link_preview_cannot_spend_a_slip(slip, browser_of, user_in):
    preview, phone = browser_of(), browser_of()
    preview.head(slip["url"])
    assert "刘洋" in preview.get(slip["url"]).text
    assert user_in(preview) is None
    phone.post(slip["url"])
    assert user_in(phone).display_name == "刘洋"


def test_scanning_ones_own_slip_again_leads_to_the_club(slip, browser_of, club):
    phone = browser_of()
    phone.post(slip["url"])
    assert phone.get(slip["url"]).url == club.get_absolute_url()
    assert browser_of().get(slip["url"]).status_code == 409


def test_a_code_can_be_typed(slip, browser_of):
    assert "刘洋" in browser_of().post("/clubs/slip/", {"code": slip["code"].replace("-", " ")}, follow=True).text


def test_someone_who_is_logged_in_is_warned(slip, browser_of, owner):
    assert "logs you out" in browser_of(owner).get(slip["url"]).text


def test_a_claimed_account_gets_a_password_and_a_recovery_code(slip, browser_of, log_in, club):
    phone = browser_of()
    sign_up = f"/accounts/signup/?next={club.get_absolute_url()}"
    assert "Set a username and a password" in phone.post(slip["url"], follow=True).text
    assert phone.post(sign_up, {"username": "liuyang", "password": "bomb-and-rocket"}, follow=True).context["code"]
    user = log_in("liuyang").json()["user"]
    assert (user["id"], user["display_name"]) == (slip["user"], "刘洋")


def test_someone_who_lost_their_browser_gets_back_in_with_a_reprint(slip, redeem, post, owner, token_works):
    lost = redeem(slip["code"]).json()["token"]
    assert post(owner, "roster/slips").json()["slips"] == []
    (new,) = post(owner, "roster/slips", users=[slip["user"]]).json()["slips"]
    assert token_works(lost)
    assert redeem(new["code"]).json()["user"]["id"] == slip["user"]
    assert not token_works(lost)
    assert [redeem(each["code"]).status_code for each in (slip, new)] == [404, 409]


def test_a_reprint_shows_the_organiser_no_cards_in_play(slip, redeem, post, owner, make_user, api_client, browser_of):
    redeem(slip["code"])
    table = Party([User.objects.get(pk=slip["user"]), make_user(), make_user()], api_client, rules={"game": "classic"})
    for seat in range(3):
        table.post(seat, "ready")
    (new,) = post(owner, "roster/slips", users=[slip["user"]]).json()["slips"]
    organiser = browser_of()
    organiser.post(new["url"])
    assert organiser.get(table.url()).json()["code"] == "hand_withheld"


@pytest.mark.parametrize("scanned_by_the_organiser", [False, True])
def test_a_latecomers_first_scan_shows_their_cards_but_not_to_the_organiser(
    slip, organiser, make_user, api_client, browser_of, scanned_by_the_organiser
):
    table = Party([User.objects.get(pk=slip["user"]), organiser, make_user()], api_client, rules={"game": "classic"})
    for seat in range(3):
        table.post(seat, "ready")
    phone = browser_of(organiser if scanned_by_the_organiser else None)
    phone.post(slip["url"])
    answer = phone.get(table.url()).json()
    assert (answer.get("code") == "hand_withheld", "view" in answer) == (
        scanned_by_the_organiser,
        not scanned_by_the_organiser,
    )


def test_setting_a_password_ends_all_slips(slip, browser_of, redeem, post, owner, refusal):
    phone = browser_of()
    phone.post(slip["url"])
    (spare,) = post(owner, "roster/slips", users=[slip["user"]]).json()["slips"]
    phone.post("/accounts/signup/", {"username": "liuyang", "password": "bomb-and-rocket"})
    assert refusal(redeem(spare["code"])) == (404, "invalid_slip")
    assert refusal(post(owner, "roster/slips", users=[slip["user"]])) == (409, "slip_not_allowed")


def test_a_phone_that_never_got_the_answer_can_scan_again(slip, browser_of, user_in):
    phone, stranger = browser_of(), browser_of()
    phone.get(slip["url"])
    stranger.get(slip["url"])
    cookies = deepcopy(phone.cookies)
    phone.post(slip["url"])
    phone.cookies = cookies
    assert stranger.post(slip["url"]).status_code == 409
    phone.post(slip["url"], form_in(phone.get(slip["url"])))
    assert user_in(phone).display_name == "刘洋"
    phone.post("/accounts/logout/")
    assert phone.get(slip["url"]).status_code == 409


def test_a_slip_brings_a_guest_along(slip, browser_of, guest, member):
    other = create_club(member, "别家")
    add_member(other, guest)
    browser_of(guest).post(slip["url"])
    assert other.memberships.filter(user=slip["user"]).exists()


def test_removing_and_importing_again_does_not_win_a_claimed_account_back(slip, redeem, post, owner):
    redeem(slip["code"])
    post(owner, "roster/slips", users=[slip["user"]])
    post(owner, f"members/{slip['user']}/remove")
    again = post(owner, "roster/import", text="刘洋").json()
    assert (again["rows"][0]["status"], again["added"]) == ("left", 0)
    assert post(owner, "roster/slips", users=[slip["user"]]).status_code == 409


def test_a_reprint_voids_the_old_slip(slip, redeem, post, owner):
    (new,) = post(owner, "roster/slips", users=[slip["user"]]).json()["slips"]
    assert [redeem(each["code"]).status_code for each in (slip, new)] == [404, 200]


def test_printing_for_latecomers_leaves_the_other_slips_alone(slip, redeem, post, owner):
    post(owner, "roster/import", text="刘洋\n陈静")
    assert [each["name"] for each in post(owner, "roster/slips").json()["slips"]] == ["陈静"]
    assert redeem(slip["code"]).status_code == 200


def test_a_long_roster_is_printed_in_batches(post, owner):
    post(owner, "roster/import", text="\n".join(f"选手{number}" for number in range(slips.MAX_AT_ONCE + 1)))
    assert [post(owner, "roster/slips").json()["remaining"] for _ in range(2)] == [1, 0]


def test_there_is_no_slip_for_someone_who_joined_by_themselves(post, club, owner, player, guest, refusal):
    add_member(club, guest)
    for user in (owner, player, guest):
        assert refusal(post(owner, "roster/slips", users=[user.pk])) == (409, "slip_not_allowed")


def test_another_club_cannot_print_a_slip_even_for_its_own_member(slip, api_client, member, refusal):
    other = create_club(member, "别家")
    add_member(other, User.objects.get(pk=slip["user"]))
    response = api_client(member).post(f"/api/v1/clubs/{other.pk}/roster/slips/", {"users": [slip["user"]]})
    assert refusal(response) == (409, "slip_not_allowed")


@pytest.mark.parametrize("action", ["promote", "transfer"])
def test_a_slip_can_never_lead_to_a_staff_account(slip, post, owner, refusal, action):
    assert refusal(post(owner, f"members/{slip['user']}/{action}")) == (409, "member_not_signed_up")


@pytest.mark.parametrize("route", ["members/{printer}/demote", "members/{printer}/remove", "members/{holder}/remove"])
def test_a_slip_ends_with_its_printers_office_or_its_holders_membership(slip, redeem, post, owner, organiser, route):
    post(owner, route.format(printer=organiser.pk, holder=slip["user"]))
    post(owner, "roster/import", text="刘洋")
    assert redeem(slip["code"]).status_code == 404


def test_a_deactivated_account_cannot_be_entered(slip, redeem):
    User.objects.filter(pk=slip["user"]).update(is_active=False)
    assert redeem(slip["code"]).status_code == 404


@pytest.mark.django_db(transaction=True)
def test_of_several_scans_at_once_only_one_gets_in(slip, redeem):
    def scan(code):
        try:
            return redeem(code).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(scan, [slip["code"]] * 4)) == [200, 409, 409, 409]


def test_the_sheet_is_not_cached_and_reloading_it_voids_nothing(post, browser_of, redeem, club, owner):
    post(owner, "roster/import", text="1. 刘洋 13800001234\n2. 陈静")
    browser, address = browser_of(owner), f"/clubs/{club.pk}/slips/print/"
    assert browser.get(address).status_code == 302
    sheet = browser.post(address, follow=True)
    assert "no-store" in sheet["Cache-Control"]
    assert "…1234" in sheet.text
    assert "13800001234" not in sheet.text
    assert browser.post(address).url == f"/clubs/{club.pk}/slips/"
    assert [redeem(code).status_code for code in re.findall(r'class="code">(.+?)<', sheet.text)] == [200, 200]


def test_the_sheet_survives_a_change_of_language_but_shows_no_used_slip(post, browser_of, redeem, club, owner):
    post(owner, "roster/import", text="刘洋\n陈静")
    browser, address = browser_of(owner), f"/clubs/{club.pk}/slips/print/"
    codes = re.findall(r'class="code">(.+?)<', browser.post(address, follow=True).text)
    again = browser.post(reverse("set_language"), {"language": "zh-hans", "next": address}, follow=True)
    assert re.findall(r'class="code">(.+?)<', again.text) == codes
    redeem(codes[0])
    assert re.findall(r'class="code">(.+?)<', browser.get(address).text) == codes[1:]
    assert browser_of(owner).get(address).status_code == 302


def test_resending_the_sheets_form_shows_no_void_slip(post, browser_of, club, owner):
    post(owner, "roster/import", text="刘洋")
    browser, address, form = browser_of(owner), f"/clubs/{club.pk}/slips/print/", {"idempotency_key": "1-2-3-4"}
    [code] = re.findall(r'class="code">(.+?)<', browser.post(address, form, follow=True).text)
    assert code in browser.post(address, form, follow=True).text
    post(owner, "roster/slips/void")
    assert code not in browser.post(address, form, follow=True).text
