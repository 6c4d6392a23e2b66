import pytest

from accounts.clubs.selectors import is_member, members_of
from accounts.clubs.services.clubs import change_settings
from accounts.models import User


@pytest.fixture
def link(club):
    return f"/clubs/{club.pk}/join/{club.invite_code}/"


@pytest.fixture
def accept(api_client):
    return lambda user, code: api_client(user).post("/api/v1/clubs/join/", {"invite_code": code})


def test_a_code_lets_a_person_in_once(accept, club, member, roles):
    accept(member, club.invite_code)
    joined = accept(member, club.invite_code).json()
    assert (joined["id"], joined["member_count"], "invite_code" in joined) == (club.pk, 2, False)
    assert roles() == {"会长": "owner", "张三": "member"}


def test_the_owner_stays_the_owner_on_following_the_invitation(accept, club, owner):
    assert accept(owner, club.invite_code).json()["role"] == "owner"


def test_a_code_may_be_typed_loosely_or_pasted_as_a_link(accept, club, link, make_user):
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in club.invite_code)
    for typed in (f" {club.invite_code.lower()} ", wide, f"http://testserver{link}?from=groupmessage"):
        assert accept(make_user(), typed).json()["id"] == club.pk


def test_a_renewed_invitation_ends_the_old_one(accept, post, browser_of, club, link, organiser, member, refusal):
    code = post(organiser, "invitation/renew").json()["invite_code"]
    assert refusal(accept(member, club.invite_code)) == (404, "invalid_invite_code")
    assert browser_of(member).post(link).status_code == 404
    assert accept(member, code).status_code == 200


def test_sixty_people_on_one_address_can_join_after_a_typo_each(accept, club, make_user):
    for _ in range(60):
        user = make_user()
        accept(user, "WRONG")
        accept(user, club.invite_code)
    assert members_of(club).count() == 61


def test_guessing_is_stopped_even_when_a_guess_is_right(accept, settings, club, member, refusal):
    settings.DIZHU_GUESS_LIMITS = {"club_code": {"address": 3}}
    assert [accept(member, "WRONG").status_code for _ in range(3)] == [404] * 3
    assert refusal(accept(member, club.invite_code)) == (429, "too_many_attempts")


def test_opening_wrong_links_counts_as_guessing(browser_of, settings, club, link):
    settings.DIZHU_GUESS_LIMITS = {"club_code": {"address": 3}}
    browser = browser_of()
    assert [browser.get(f"/clubs/{club.pk}/join/WRONG/").status_code for _ in range(3)] == [404] * 3
    assert browser.get(link).status_code == 429


def test_opening_a_link_changes_nothing(browser_of, club, link, member):
    assert club.name in browser_of().get(link).text
    assert club.name in browser_of(member).get(link).text
    assert (User.objects.count(), members_of(club).count()) == (2, 1)


def test_an_anonymous_visitor_can_join_as_a_guest(browser_of, club, link, roles):
    assert browser_of().post(link, {"display_name": "老王"}).url == club.get_absolute_url()
    assert roles()["老王"] == "member"


def test_an_invitation_survives_signing_up(browser_of, link, roles):
    browser = browser_of()
    sign_up = f"/accounts/signup/?next={link}"
    assert sign_up in browser.get(link).text
    page = browser.post(sign_up, {"username": "李四", "password": "bomb-and-rocket"}, follow=True)
    assert page.context["destination"] == link
    browser.post(link)
    assert roles()["李四"] == "member"


def test_an_invitation_survives_logging_in(browser_of, link, member):
    browser = browser_of()
    log_in = f"/accounts/login/?next={link}"
    assert log_in in browser.get(link).text
    assert browser.post(log_in, {"username": "张三", "password": "bomb-and-rocket"}).url == link


def test_a_typed_code_leads_to_the_invitation(browser_of, club, link):
    assert browser_of().post("/clubs/", {"code": club.invite_code.lower()}).url == link


def test_the_id_alone_does_not_open_a_club_by_invitation(post, browser_of, club, member, refusal):
    assert refusal(post(member, "join")) == (403, "invitation_required")
    browser_of(member).post(club.get_absolute_url())
    assert not is_member(club.pk, member)


def test_anyone_walks_into_an_open_club(post, club, owner, member):
    change_settings(club, owner, admission="open")
    assert post(member, "join").json()["role"] == "member"


def test_an_application_waits_for_staff(post, get, club, owner, player, member, refusal):
    change_settings(club, owner, admission="approval")
    assert [post(member, "join", note="老张").status_code for _ in range(2)] == [202, 202]
    assert [each["note"] for each in get(owner, "applications/").json()["results"]] == ["老张"]
    assert refusal(post(player, f"applications/{member.pk}/approve")) == (403, "not_club_staff")
    assert not is_member(club.pk, member)
    post(owner, f"applications/{member.pk}/approve")
    assert is_member(club.pk, member)


@pytest.mark.parametrize("ending", ["declined", "withdrawn"])
def test_an_ended_application_cannot_be_approved(post, club, owner, member, refusal, ending):
    change_settings(club, owner, admission="approval")
    post(member, "join")
    post(*((owner, f"applications/{member.pk}/decline") if ending == "declined" else (member, "leave")))
    assert refusal(post(owner, f"applications/{member.pk}/approve")) == (404, "no_such_application")


def test_applying_and_approving_work_on_the_pages(browser_of, club, owner, member):
    change_settings(club, owner, admission="approval")
    assert "is waiting" in browser_of(member).post(club.get_absolute_url(), {"note": "老张"}, follow=True).text
    assert "老张" in browser_of(owner).get(f"/clubs/{club.pk}/members/").text
    browser_of(owner).post(f"/clubs/{club.pk}/applications/{member.pk}/", {"approve": ""})
    assert is_member(club.pk, member)
