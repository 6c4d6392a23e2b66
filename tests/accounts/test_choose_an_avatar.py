import pytest
from django.contrib.staticfiles import finders

from accounts.avatars import Avatar
from accounts.services import deletion, members
from accounts.services.merging import merge_guest

pytestmark = pytest.mark.django_db


def test_every_listed_avatar_has_a_picture(api_client):
    listed = api_client().get("/api/v1/avatars/").json()["results"]
    assert [avatar["name"] for avatar in listed] == Avatar.values
    assert all(finders.find(avatar["url"][avatar["url"].index("site/") :]) for avatar in listed)


def test_friends_who_arrive_together_start_with_different_avatars(make_user):
    avatars = {make_user().avatar for _ in range(5)}
    assert len(avatars) == 5
    assert avatars <= set(Avatar.values)


def test_a_guest_chooses_with_one_tap_and_goes_back(client, guest):
    client.force_login(guest)
    assert client.post("/accounts/avatar/?next=/leaderboard/", {"avatar": "fox"}).url == "/leaderboard/"
    assert "avatars/fox.svg" in client.get(f"/players/{guest.pk}/").text


def test_the_api_changes_the_avatar_or_the_name_alone(api_client, member):
    api = api_client(member)
    assert api.post("/api/v1/me/", {"avatar": "frog"}).json()["display_name"] == "张三"
    assert api.post("/api/v1/me/", {"display_name": "老张"}).json()["avatar"] == "frog"
    assert api.get("/api/v1/me/export/").json()["profile"]["avatar"] == "frog"
    assert api.post("/api/v1/me/", {}).status_code == 400


def test_an_unknown_avatar_changes_nothing(api_client, client, member):
    client.force_login(member)
    assert client.post("/accounts/avatar/", {"avatar": "../icon"}).context["form"].errors
    assert api_client(member).post("/api/v1/me/", {"avatar": "../icon", "display_name": "老张"}).status_code == 400
    member.refresh_from_db()
    assert (member.chosen_avatar, member.display_name) == ("", "张三")


@pytest.mark.parametrize(("own", "kept"), [("", "fox"), ("bear", "bear")])
def test_a_guests_choice_moves_to_an_account_that_has_made_none(guest, member, own, kept):
    members.choose_avatar(guest, "fox")
    members.choose_avatar(member, own)
    merge_guest(guest, member)
    member.refresh_from_db()
    assert member.avatar == kept


def test_deleting_the_account_deletes_the_choice(member):
    members.choose_avatar(member, "fox")
    deletion.delete(member)
    member.refresh_from_db()
    assert member.chosen_avatar == ""


def test_a_guest_sees_a_players_card_until_the_account_is_deleted(api_client, guest, member):
    url = f"/api/v1/users/{member.pk}/card/?game=chuxiong"
    card = api_client(guest).get(url, HTTP_ACCEPT_LANGUAGE="en").json()
    assert card["user"]["avatar"] == member.avatar
    assert "username" not in card["user"]
    assert card["url"] == f"/players/{member.pk}/?game=chuxiong"
    lines = [(line["code"], line["value"]) for line in card["lines"]]
    assert lines == [("rating", "Not rated yet"), ("title", "Newcomer"), ("hands", "0")]
    deletion.delete(member)
    assert api_client(guest).get(url).status_code == 404
