import pytest

from accounts.clubs.models import Club
from accounts.clubs.services.clubs import create_club


def test_a_new_club_is_by_invitation_and_its_founder_owns_it(api_client, member):
    response = api_client(member).post("/api/v1/clubs/", {"name": " 周五牌友会🃏 "})
    club = response.json()
    assert response.status_code == 201
    assert (club["name"], club["admission"], club["role"]) == ("周五牌友会🃏", "invitation", "owner")
    assert club["invite_url"].endswith(f"/clubs/{club['id']}/join/{club['invite_code']}/")


def test_a_guest_must_sign_up_first(api_client, browser_of, guest, refusal):
    assert refusal(api_client(guest).post("/api/v1/clubs/", {"name": "牌友会"})) == (403, "sign_up_required")
    assert browser_of(guest).post("/clubs/new/", {"name": "牌友会"}).url == "/accounts/signup/?next=/clubs/new/"
    assert not Club.objects.exists()


@pytest.mark.parametrize("name", ["", "\u200b", "长" * 33, "两\n行", None, ["牌友会"]])
def test_a_name_that_cannot_be_shown_is_refused(api_client, member, name):
    response = api_client(member).post("/api/v1/clubs/", {"name": name})
    assert (response.status_code, list(response.json()["fields"])) == (400, ["name"])


def test_the_form_keeps_what_was_typed_when_it_refuses(browser_of, member):
    page = browser_of(member).post("/clubs/new/", {"name": "长" * 33, "description": "每周五", "admission": "open"})
    assert "1 to 32 visible characters" in page.text
    assert "每周五" in page.text


def test_the_form_leads_to_the_new_club(browser_of, member):
    response = browser_of(member).post("/clubs/new/", {"name": "牌友会", "admission": "approval"})
    assert response.url == Club.objects.get(admission="approval").get_absolute_url()


def test_only_staff_see_the_invitation_code(get, browser_of, club, organiser, player):
    assert get(organiser).json()["invite_code"] == club.invite_code
    assert club.invite_code not in get(player).text
    assert club.invite_code not in get(player, "members/").text
    assert club.invite_code not in browser_of(player).get(club.get_absolute_url()).text


def test_a_club_by_invitation_cannot_be_found_or_read(api_client, browser_of, get, club, owner, member, refusal):
    create_club(owner, "公开牌友会", admission="open")
    create_club(owner, "审核牌友会", admission="approval")
    found = api_client(member).get("/api/v1/clubs/findable/?q=牌友").json()["results"]
    assert [each["name"] for each in found] == ["公开牌友会", "审核牌友会"]
    assert refusal(get(member)) == (403, "not_a_member")
    assert club.name not in browser_of(member).get("/clubs/").text
    assert club.name not in browser_of(member).get(club.get_absolute_url()).text


def test_a_long_list_of_ones_own_clubs_is_paged(api_client, member, club):
    for number in range(101):
        create_club(member, f"第{number}会")
    client = api_client(member)
    first = client.get("/api/v1/clubs/").json()
    second = client.get(first["next"]).json()
    assert (len(first["results"]), [each["name"] for each in second["results"]]) == (100, ["第100会"])
