from django.test import Client
from knox.models import AuthToken

from accounts.sanctions.services import impose, lift


def test_logging_out_ends_only_the_token_sent(api_client, log_in, member, token_works):
    phone, tablet = log_in().json()["token"], log_in().json()["token"]
    assert api_client().post("/api/v1/auth/logout/", HTTP_AUTHORIZATION=f"Bearer {phone}").status_code == 204
    assert (token_works(phone), token_works(tablet)) == (False, True)


def test_the_api_ends_a_session_too(client, member, user_in):
    client.force_login(member)
    assert client.post("/api/v1/auth/logout/").status_code == 204
    assert user_in(client) is None


def test_a_button_logs_out_and_a_link_does_not(client, member, user_in):
    client.force_login(member)
    client.get("/accounts/logout/")
    assert user_in(client) == member
    client.post("/accounts/logout/")
    assert user_in(client) is None


def test_a_banned_token_or_cookie_can_log_out(client, api_client, make_user, member, user_in):
    app, moderator, forged = api_client(member), make_user(is_moderator=True), Client(enforce_csrf_checks=True)
    client.force_login(member)
    forged.force_login(member)
    ban = impose(moderator, member, "ban", "作弊")
    assert [each.post("/api/v1/auth/logout/").status_code for each in (app, client, forged)] == [204, 204, 403]
    lift(moderator, ban)
    assert (AuthToken.objects.count(), user_in(client), user_in(forged)) == (0, None, member)
