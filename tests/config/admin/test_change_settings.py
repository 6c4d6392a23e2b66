from importlib.metadata import version

import pytest
from django.test import RequestFactory
from django.urls import reverse

from accounts.clubs.models import RosterEntry
from accounts.clubs.selectors import invitation_url
from accounts.clubs.services.clubs import create_club
from accounts.models import User
from accounts.site import word_filter
from accounts.site.models import AuditEntry, SiteSettings
from accounts.site.selectors import cache_settings, current_settings, stored_settings
from tests.support.forms import form_in

NEWCOMER = {"username": "newcomer", "password": "a long password"}


def test_saved_settings_show_on_pages_and_in_the_api(admin, browser_of, api_client):
    texts = {"name": "滇中牌室", "announcement": "<b>今晚</b>", "icp_number": "滇ICP备0号", "terms": "不许赌博"}
    others = {"sign_up_open": "on", "nightly": "on", "nightly_at": "21:00", "blocked_words": "秘密"}
    admin.post("/admin/site/sitesettings/", texts | others)
    page = browser_of().get("/").text
    assert all(text in page for text in ("· 滇中牌室</title>", "&lt;b&gt;今晚", "滇ICP备0号", 'href="/terms/"'))
    assert "不许赌博" in browser_of().get("/terms/").text
    doors = {"sign_up_open": True, "guests_allowed": False, "maintenance": False}
    nightly = {"nightly": True, "nightly_at": "21:00:00"}
    site = api_client().get("/api/v1/site/").json()
    assert {"guests", "nightly", "sign_up"}.intersection(site.pop("features")) == {"nightly", "sign_up"}
    assert site == texts | doors | nightly | {"version": version("dizhu")}
    assert AuditEntry.objects.get().details == texts | nightly | {"guests_allowed": False, "blocked_words": "秘密"}


def test_another_process_follows_within_a_second(settings, wait, django_assert_num_queries):
    settings.DIZHU_SETTINGS_MAX_AGE = 1
    cache_settings(stored_settings())
    SiteSettings.objects.create(pk=1, name="别处改的")
    with django_assert_num_queries(0):
        assert current_settings().name == "Dizhu"
    wait(1.1)
    assert current_settings().name == "别处改的"


def test_closed_sign_up_refuses_all_but_a_rosters_guest(configure, browser_of, api_client, make_user):
    configure(sign_up_open=False)
    guest = make_user(is_guest=True)
    assert "not taking new members" in browser_of().post("/accounts/signup/", NEWCOMER).text
    for client in (api_client(), api_client(guest)):
        assert client.post("/api/v1/auth/register/", NEWCOMER).json()["code"] == "sign_up_closed"
    RosterEntry.objects.create(club=create_club(make_user(), "牌友会"), user=guest, name="甲")
    assert api_client(guest).post("/api/v1/auth/register/", NEWCOMER).status_code == 201


def test_no_door_makes_a_guest_once_they_are_off(configure, browser_of, api_client, party):
    table = party(1, ready=False)
    club = create_club(table.users[0], "牌友会")
    configure(guests_allowed=False)
    assert api_client().post("/api/v1/auth/guest/", {}).json()["code"] == "guests_not_allowed"
    doors = [
        (reverse("tables:enter", args=[table.id]), {}),
        (reverse("tables:play", args=["classic"]), {"mode": "speed"}),
        (invitation_url(RequestFactory().get("/"), club), {}),
    ]
    for url, fields in doors:
        assert "needs an account" in browser_of().post(url, fields).text
    assert not User.objects.filter(is_guest=True).exists()


@pytest.mark.parametrize(
    ("text", "blocked"),
    [
        ("来赌博吗", True),
        ("赌 博", True),
        ("赌\u200b.博", True),
        ("ＣＡＳＩＮＯ", True),
        ("mycasino1", True),
        ("去c a s i n o玩", True),
        ("好🎰", True),
        ("博赌", False),
        ("Lucas in Oslo", False),
        ("", False),
    ],
)
def test_the_filter_sees_through_disguises(configure, text, blocked):
    configure(blocked_words="赌博\r\n\r\n Casino \n🎰")
    assert word_filter.is_blocked(text) == blocked


def test_the_filter_covers_names_clubs_and_tournaments(configure, api_client, plan_night):
    night = plan_night()
    configure(blocked_words="赌博")
    answers = [
        api_client().post("/api/v1/auth/register/", NEWCOMER | {"username": "爱赌博"}),
        api_client().post("/api/v1/auth/guest/", {"display_name": "爱赌博"}),
        night.client().post("/api/v1/clubs/", {"name": "赌博会"}),
        night.client().post("/api/v1/clubs/", {"name": "牌友会", "description": "来赌博"}),
        night.create(name="赌博之夜"),
    ]
    assert [answer.json()["code"] for answer in answers] == ["blocked_word"] * 5


def test_a_form_opened_earlier_saves_only_what_was_changed_in_it(admin, configure):
    opened = form_in(admin.get("/admin/site/sitesettings/"), field="icp_number")
    configure(maintenance=True, guests_allowed=False, terms="不许赌博")
    admin.post("/admin/site/sitesettings/", opened | {"announcement": "今晚八点"})
    now = stored_settings()
    assert (now.announcement, now.maintenance, now.guests_allowed, now.terms) == ("今晚八点", True, False, "不许赌博")


def test_a_refused_form_still_knows_what_it_was_opened_with(admin, configure):
    opened = form_in(admin.get("/admin/site/sitesettings/"), field="icp_number")
    configure(maintenance=True)
    refused = form_in(admin.post("/admin/site/sitesettings/", opened | {"name": "长" * 200}), field="icp_number")
    admin.post("/admin/site/sitesettings/", refused | {"name": "滇中牌室"})
    assert (stored_settings().name, stored_settings().maintenance) == ("滇中牌室", True)
