import re

import pytest
from django.contrib.auth.models import AnonymousUser

from accounts.common.errors import Refused
from accounts.forms import GuestForm
from accounts.models import User
from accounts.services import members
from accounts.services.guests import ensure_user

pytestmark = pytest.mark.django_db


@pytest.fixture
def visit(rf, client):
    request = rf.post("/")
    request.session, request.user = client.session, AnonymousUser()
    return request


def test_an_anonymous_visitor_becomes_a_guest_once(visit):
    guest = ensure_user(visit)
    assert guest.is_guest
    assert not guest.has_usable_password()
    assert re.fullmatch(r"游客\d{4}", guest.display_name)
    assert visit.session["_auth_user_id"] == str(guest.pk)
    assert ensure_user(visit, "别名") == guest


def test_a_bad_name_makes_no_guest(visit):
    with pytest.raises(Refused, match="invalid_display_name"):
        ensure_user(visit, "\u200b")
    assert not User.objects.exists()
    assert GuestForm({"display_name": "\u200b"}).has_error("display_name", "invalid_display_name")


def test_the_api_gives_a_guest_a_token(api_client, token_works):
    body = api_client().post("/api/v1/auth/guest/", {"display_name": "小明"}).json()
    assert (body["user"]["display_name"], body["user"]["is_guest"]) == ("小明", True)
    assert token_works(body["token"])


def test_a_guest_who_signs_up_on_the_page_keeps_their_row(client, guest, user_in):
    client.force_login(guest)
    client.post("/accounts/signup/", {"username": "李四", "password": "bomb-and-rocket"})
    user = user_in(client)
    assert (user.pk, user.is_guest, user.display_name) == (guest.pk, False, "李四")


def test_a_guest_who_registers_with_their_token_keeps_their_row_and_chosen_name(api_client, make_user, register):
    guest = make_user("guest:2", display_name="小明2024", is_guest=True)
    user = register("李四", by=api_client(guest)).json()["user"]
    assert user == {
        "id": str(guest.pk),
        "username": "李四",
        "display_name": "小明2024",
        "avatar": guest.avatar,
        "is_guest": False,
        "is_bot": False,
    }


def test_a_guest_who_registers_with_their_cookie_stays_logged_in(api_client, guest, register, user_in):
    app = api_client()
    app.force_login(guest)
    assert register(by=app).json()["user"]["id"] == str(guest.pk)
    assert user_in(app) == guest


def test_a_refused_sign_up_leaves_the_guest_as_they_were(client, guest, member, user_in):
    client.force_login(guest)
    client.post("/accounts/signup/", {"username": "张三", "password": "bomb-and-rocket"})
    assert user_in(client).is_guest


def test_a_late_second_sign_up_does_not_overwrite_the_first(visit, guest):
    visit.user = guest
    members.sign_up(visit, "李四", "bomb-and-rocket")
    with pytest.raises(Refused, match="already_signed_up"):
        members.sign_up(visit, "王五", "bomb-and-rocket")
    assert User.objects.get().username == "李四"


def test_a_guest_can_log_in_to_an_account(client, guest, member, user_in):
    client.force_login(guest)
    client.post("/accounts/login/", {"username": "张三", "password": "bomb-and-rocket"})
    assert user_in(client) == member
