import re

import pytest
from django.test import Client

from accounts.clubs.models import RosterEntry
from accounts.clubs.services.clubs import create_club
from accounts.models import User
from accounts.sanctions.services import impose
from tests.support.wechat import BROWSER, Person

START = "/accounts/wechat/?next=/help/"
DESKTOP, SAFARI = "Mozilla/5.0 (Windows NT 10.0) Chrome/120", "Mozilla/5.0 (iPhone) Mobile/15E148 Safari/604.1"


def test_one_tap_logs_in_and_leads_to_the_page_that_was_wanted(phone, come_back, user_in, account_of):
    page = come_back(phone.get(START))

    assert page.redirect_chain == [("/help/", 302)]
    assert user_in(phone) == account_of("mini_program")


def test_a_desktop_gets_the_qr_code_and_the_same_account(come_back, user_in, account_of):
    desktop = Client(headers={"User-Agent": DESKTOP})
    leaving = desktop.get(START)
    come_back(leaving)

    assert "/connect/qrconnect?" in leaving.url
    assert user_in(desktop) == account_of()


@pytest.mark.parametrize(
    ("apps", "user_agent", "words"),
    [
        (["official_account", "website"], BROWSER, ">微信登录<"),
        (["official_account", "website"], DESKTOP, ">微信扫码登录<"),
        (["official_account", "website"], SAFARI, "在微信中打开"),
        (["official_account"], DESKTOP, "在微信中打开"),
        (["website"], SAFARI, ">微信扫码登录<"),
    ],
)
def test_each_browser_is_offered_what_works_in_it(client, db, settings, apps, user_agent, words):
    settings.DIZHU_WECHAT_APPS = {app: settings.DIZHU_WECHAT_APPS[app] for app in apps}

    assert words in client.get("/accounts/login/", headers={"User-Agent": user_agent}).text


def test_nothing_is_offered_by_default(phone, settings):
    settings.DIZHU_WECHAT_APPS = {}

    assert "微信" not in phone.get("/accounts/login/").text
    assert phone.get(START).status_code == 409


def test_next_stays_within_the_site(phone, come_back):
    assert come_back(phone.get("/accounts/wechat/?next=//elsewhere.test/")).redirect_chain == [("/", 302)]


def test_a_guest_becomes_the_member_with_a_new_session(phone, come_back, user_in, guest):
    phone.force_login(guest)
    before = phone.session.session_key
    come_back(phone.get(START))

    assert (user_in(phone), user_in(phone).is_guest) == (guest, False)
    assert phone.session.session_key != before


def test_the_way_back_works_only_in_the_browser_that_left(wechat, phone, user_in):
    way_back, other = wechat.agree(phone.get(START).url), Client(headers={"User-Agent": BROWSER})
    other.get(START)

    assert "已过期" in other.get(way_back, follow=True).text
    assert "已过期" in phone.get(way_back + "x", follow=True).text
    assert (user_in(other), user_in(phone), wechat.asked) == (None, None, [])
    assert phone.get(way_back).url == "/help/"


def test_a_second_tap_does_not_void_the_first(phone, come_back, user_in):
    first, _second = phone.get(START), phone.get(START)
    come_back(first)

    assert user_in(phone)


def test_back_leads_on_and_never_logs_in_again(wechat, phone, user_in):
    consent = phone.get(START).url
    way_back = wechat.agree(consent)
    phone.get(way_back)

    again = phone.get(way_back, follow=True)
    assert (again.redirect_chain, list(again.context["messages"])) == ([("/help/", 302)], [])
    phone.post("/accounts/logout/")
    assert phone.get(wechat.agree(consent)).url == "/accounts/login/?next=/help/"
    assert user_in(phone) is None


def test_cancelling_keeps_the_destination(wechat, phone):
    page = phone.get(re.sub(r"code=\w+&", "", wechat.agree(phone.get(START).url)), follow=True)

    assert page.redirect_chain == [("/accounts/login/?next=/help/", 302)]
    assert "取消" in page.text


def test_a_previews_false_user_gets_no_account_but_the_real_one_follows(wechat, phone, come_back, user_in):
    leaving = phone.get(START)
    wechat.person = Person("微信用户", is_snapshot=True)

    assert "使用完整服务" in come_back(leaving).text
    assert not User.objects.exists()
    wechat.person = Person()
    come_back(leaving)
    assert user_in(phone).display_name == "阿花🌸"


def test_the_silent_scope_does_not_make_a_second_account(wechat, phone, come_back, account_of):
    first = account_of()
    wechat.person.is_silent = True
    come_back(phone.get("/accounts/wechat/"))

    assert "_auth_user_id" not in phone.session
    assert list(User.objects.all()) == [first]


def test_a_banned_person_sees_why_and_can_take_their_data(phone, come_back, account_of, make_user, user_in):
    impose(make_user(is_moderator=True), account_of(), "ban", "串通")
    page = come_back(phone.get(START))

    assert (page.status_code, "串通" in page.text, user_in(phone)) == (403, True, None)
    assert phone.get("/accounts/export/").json()["wechat"]


@pytest.mark.parametrize("is_known", [False, True])
@pytest.mark.parametrize("is_theirs", [False, True])
def test_a_slips_account_is_kept_only_for_its_own_person(
    phone, come_back, user_in, account_of, guest, member, is_known, is_theirs
):
    club = create_club(member, "棋牌社")
    RosterEntry.objects.create(club=club, user=guest, name="老王")
    if is_known:
        account_of()
    phone.force_login(guest)

    assert "游客1234" in phone.get(START).text
    come_back(phone.post(START, {"merge_slip_account": ""} if is_theirs else {}))
    assert user_in(phone) == account_of()
    assert RosterEntry.objects.get().user == (account_of() if is_theirs else guest)
    assert (user_in(phone).roster_club_id == club.pk) == is_theirs
