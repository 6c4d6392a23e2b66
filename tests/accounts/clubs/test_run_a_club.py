from datetime import date

import pytest

from accounts.clubs.services.clubs import change_settings, create_club
from tests.support.forms import form_in

STAFF_PAGES = ["settings/", "invite/", "roster/", "slips/", "members/{}/"]
STAFF_ROUTES = ["settings", "invitation/renew", "announcements", "announcements/1/retract", "roster/slips"]
STAFF_ROUTES += ["roster/preview", "roster/import", "roster/slips/void"]


def test_settings_that_are_not_named_stay(post, club, organiser):
    post(organiser, "settings", description="每周五", season_start="2027-01-01")
    changed = post(organiser, "settings", admission="open").json()
    assert (changed["name"], changed["description"], changed["season_start"]) == (club.name, "每周五", "2027-01-01")
    assert post(organiser, "settings", season_start=None).json()["season_start"] is None


@pytest.mark.parametrize("day", ["0001-01-01", "0026-01-01"])
def test_a_season_cannot_start_in_a_mistyped_year(post, organiser, refusal, day):
    assert refusal(post(organiser, "settings", season_start=day)) == (400, "season_too_early")


def test_the_settings_page_shows_a_date_as_a_phone_expects_it(browser_of, club, owner):
    browser, address = browser_of(owner), f"/clubs/{club.pk}/settings/"
    browser.post(address, {"name": "新名字", "admission": "open", "season_start": "2027-01-02"})
    club.refresh_from_db()
    assert (club.name, club.season_start) == ("新名字", date(2027, 1, 2))
    browser.cookies["django_language"] = "zh-hans"
    assert 'value="2027-01-02"' in browser.get(address).text


def test_a_settings_form_opened_earlier_saves_only_what_was_changed_in_it(browser_of, club, owner, organiser):
    change_settings(club, owner, admission="open", description="每周五\n七点")
    browser, address = browser_of(owner), f"/clubs/{club.pk}/settings/"
    opened = form_in(browser.get(address), field="admission")
    change_settings(club, organiser, admission="invitation", description="改期", season_start=date(2027, 1, 2))
    browser.post(address, opened | {"name": "新名字"})
    club.refresh_from_db()
    assert (club.name, club.admission, club.description) == ("新名字", "invitation", "改期")
    assert club.season_start == date(2027, 1, 2)


def test_announcements_come_newest_first_until_retracted(post, get, organiser, player):
    ids = [post(organiser, "announcements", text=text).json()["id"] for text in ("一", "二", "三")]
    post(organiser, f"announcements/{ids[1]}/retract")
    assert [each["text"] for each in get(player, "announcements/").json()["results"]] == ["三", "一"]


def test_staff_of_another_club_cannot_retract_an_announcement(post, api_client, club, owner, member):
    posted = post(owner, "announcements", text="八点开始").json()
    other = create_club(member, "别家")
    api_client(member).post(f"/api/v1/clubs/{other.pk}/announcements/{posted['id']}/retract/")
    assert club.announcements.count() == 1


def test_an_announcement_is_text_and_only_for_members(browser_of, club, owner, player):
    change_settings(club, owner, admission="open")
    browser_of(owner).post(f"/clubs/{club.pk}/announcements/", {"text": "<b>八点</b>"})
    assert "&lt;b&gt;八点" in browser_of(player).get(club.get_absolute_url()).text
    assert "八点" not in browser_of().get(club.get_absolute_url()).text


@pytest.mark.parametrize(
    ("admission", "is_member", "is_shown"),
    [("invitation", True, True), ("invitation", False, False), ("approval", False, False), ("open", False, True)],
)
def test_tables_and_tournaments_are_for_members_unless_the_club_is_open(
    browser_of, club, owner, player, admission, is_member, is_shown
):
    change_settings(club, owner, admission=admission)
    page = browser_of(player if is_member else None).get(club.get_absolute_url())
    assert ("tournaments/club_sections.html" in [template.name for template in page.templates]) == is_shown


@pytest.mark.parametrize("page", STAFF_PAGES)
def test_a_staff_page_is_closed_to_members_and_anonymous_visitors(browser_of, club, organiser, player, page):
    address = club.get_absolute_url() + page.format(player.pk)
    assert browser_of(organiser).get(address).status_code == 200
    assert browser_of(player).get(address).status_code == 403
    assert browser_of().get(address).url == f"/accounts/login/?next={address}"


@pytest.mark.parametrize("route", STAFF_ROUTES)
def test_a_staff_route_is_closed_to_members_and_to_staff_of_the_site(post, player, make_user, refusal, route):
    for user in (player, make_user(is_staff=True, is_superuser=True)):
        assert refusal(post(user, route, text="张伟")) == (403, "not_club_staff")


@pytest.mark.parametrize("route", ["members/", "announcements/", "applications/", "roster/"])
def test_an_outsider_reads_no_lists_even_of_an_open_club(get, club, owner, member, route):
    change_settings(club, owner, admission="open")
    assert get(member, route).status_code == 403


def test_a_club_or_member_that_does_not_exist_is_not_found(api_client, browser_of, club, owner, refusal):
    assert refusal(api_client(owner).get("/api/v1/clubs/abc123/")) == (404, "no_such_club")
    assert browser_of().get("/clubs/nothing/").status_code == 404
    assert browser_of(owner).get(f"/clubs/{club.pk}/members/{10**30}/").status_code == 404
