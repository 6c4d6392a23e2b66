"""What a picture holds, and what a chat app reads from a link."""

import re
from html import unescape

import pytest
from django.contrib.staticfiles import finders
from django.test import Client

from accounts.clubs.services import clubs
from accounts.common.views import qr_image
from accounts.site.selectors import current_settings
from tables.live import settle
from tables.models import Hand
from tables.templatetags.tables import signed
from tests.support.party import Party

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def ask(api_client):
    return lambda path, user=None: api_client(user).get(
        "/api/v1/sharing/", {"path": path}, headers={"Accept-Language": "en"}
    )


@pytest.fixture
def host(make_user):
    return make_user("host", display_name='A & "B"')


@pytest.fixture
def room(host, api_client):
    return Party([host], api_client, rules={"game": "classic"}, hands=1)


@pytest.fixture
def play(host, make_user, api_client, settings):
    """`play(**terms)` is a table whose only hand is over."""
    settings.DIZHU_PACE = 0

    def played(**terms):
        table = Party([host], api_client, rules={"game": "classic"}, hands=1, bots=2, **terms)
        table.post(0, "ready")
        table.finish()
        return table, f"/t/{table.id}/hands/{table.hand.deal_number}/"

    return played


def preview_of(path, user=None):
    browser = Client()
    browser.cookies["django_language"] = "en"
    if user:
        browser.force_login(user)
    page = browser.get(path, follow=True).text
    return {name: unescape(value) for name, value in re.findall(r'property="og:(\w+)"[^>]*? content="([^"]*)">', page)}


def test_a_rooms_picture_has_its_seats_its_code_and_the_qr_code_of_its_link(ask, room, host):
    answer = ask(f"/t/{room.id}/").json()

    picture = answer["picture"]
    assert picture["title"] == "We need 2 more players!"
    assert [person["name"] for person in picture["people"]] == [host.display_name, "", ""]
    assert picture["figures"] == [{"label": "Room code", "value": room.row.code}]
    assert (answer["url"], answer["qr"]) == (f"http://testserver/t/{room.id}/", qr_image(answer["url"]))


def test_the_code_is_left_out_where_a_stranger_could_not_get_in_to_read_it(ask, room, monkeypatch):
    monkeypatch.setattr(current_settings(), "guests_allowed", False)
    monkeypatch.setattr(current_settings(), "sign_up_open", False)
    assert ask(f"/t/{room.id}/").json()["picture"]["figures"] == []


def test_the_qr_code_holds_none_of_the_callers_text(ask, room):
    assert ask(f"/t/{room.id}/?next=//example.com/#x").json()["url"] == f"http://testserver/t/{room.id}/"


@pytest.mark.parametrize("path", ["https://example.com/", "//example.com/t/abc/", "/lobby/", "t/abc/", "/t/"])
def test_any_other_address_has_no_picture(ask, path):
    assert (ask(path).status_code, ask(path).json()["code"]) == (404, "no_such_picture")


def test_a_results_picture_and_preview_have_the_scores(ask, play):
    table, path = play()
    snapshot = table.clients[0].get(table.url(), headers={"Accept-Language": "en"}).json()
    outcome = snapshot["outcome"]
    rows = [(seat["name"], signed(score)) for seat, score in zip(snapshot["seats"], outcome["scores"], strict=True)]

    picture = ask(path).json()["picture"]

    assert picture["title"] == outcome["headline"]["text"]
    assert [(person["name"], person["score"]) for person in picture["people"]] == rows
    assert [person["role"] for person in picture["people"]] == outcome["roles"]
    assert picture["hands"][0]["cards"] == table.records()[-1]["actions"][-1]["cards"]
    assert preview_of(path)["description"].endswith(" · ".join(map(" ".join, rows)))
    assert ask(f"/t/{table.id}/").json()["picture"]["figures"] == []


def test_a_voided_hand_shows_no_scores_and_one_held_back_has_no_picture(ask, play, host):
    table, path = play()
    settle.void_hand(table.id, table.hand.deal_number)
    assert {person["score"] for person in ask(path).json()["picture"]["people"]} == {"0"}

    Hand.objects.update(released=False)
    assert ask(path, host).json()["code"] == "no_such_hand"


def test_nothing_of_a_clubs_table_is_in_a_picture_or_a_preview(ask, play, host):
    club = clubs.create_club(host, name="Tea house")
    table, replay = play(club=club.pk)

    for path in (f"/t/{table.id}/", replay):
        assert ask(path).json()["code"] == "members_only"
        picture = ask(path, host).json()["picture"]
        assert (picture["path"], picture["title"]) == (path, "For our club’s members")
        assert not any(picture[part] for part in ("people", "figures", "hands"))
        assert not re.search("Tea house|A & ", str(picture))
        for reader in (None, host):
            assert not re.search("Tea house|A & ", " ".join(preview_of(path, reader).values()))


def test_a_clubs_picture_needs_its_current_invitation(ask, host):
    club = clubs.create_club(host, name="Tea house")
    path = f"/clubs/{club.pk}/join/{club.invite_code}/"
    picture = ask(path).json()["picture"]
    assert (picture["title"], picture["figures"][0]["value"]) == ("Tea house", club.invite_code)
    assert preview_of(path)["title"] == "Join Tea house"

    clubs.renew_invitation(club, host)
    assert ask(path, host).json()["code"] == "invalid_invite_code"


def test_an_invitations_preview_follows_the_table(room):
    preview = preview_of(f"/t/{room.id}/")
    assert preview["title"].startswith("Come and play")
    assert preview["description"] == 'A & "B" invites you to play. Open the link to take a seat.'
    assert finders.find(re.fullmatch(r"http://testserver/static/\w+/(.+)", preview["image"])[1])

    room.post(0, "bots")
    preview = preview_of(f"/t/{room.id}/")
    assert not preview["title"].startswith("Come and play")
    assert preview["description"] == "Every seat is taken, but you can watch."


@pytest.mark.parametrize(("browser", "has_image"), [("Mozilla/5.0 MicroMessenger/8.0", True), ("Mozilla/5.0", False)])
def test_only_wechat_is_sent_the_preview_as_an_image(browser, has_image):
    page = Client(headers={"User-Agent": browser}).get("/").text
    assert bool(re.search(r'<img src="[^"]+/previews/invitation.jpg"', page)) == has_image
