import asyncio
from datetime import timedelta

import pytest
import time_machine
from asgiref.sync import async_to_sync
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.services import passwords, tokens
from accounts.sockets import SocketAuthMiddleware

pytestmark = pytest.mark.django_db(transaction=True)


def scope_of(query="", **headers):
    headers = {"host": "dizhu.test:8000", **headers}
    return {
        "type": "websocket",
        "query_string": query.encode("latin-1"),
        "headers": [(name.replace("_", "-").encode(), value.encode("latin-1")) for name, value in headers.items()],
    }


@async_to_sync
async def open_together(scopes):
    """The scopes that their consumers would get."""
    seen = [{} for _ in scopes]

    async def consumer(scope, receive, send):
        seen[scope["number"]].update(scope)

    middleware = SocketAuthMiddleware(consumer)
    await asyncio.gather(*(middleware({**scope, "number": number}, None, None) for number, scope in enumerate(scopes)))
    return seen


def handshake(query="", **headers):
    return open_together([scope_of(query, **headers)])[0]


@pytest.fixture
def cookie(client, member):
    client.force_login(member)
    return f"sessionid={client.session.session_key}"


@pytest.fixture
def ticket(api_client, member):
    return "ticket=" + api_client(member).post("/api/v1/auth/ticket/").json()["ticket"]


def test_a_token_needs_no_origin(member):
    assert handshake(authorization=f"Bearer {tokens.issue(member)}")["user"] == member


def test_a_token_is_no_ticket(member):
    assert handshake(f"ticket={tokens.issue(member)}")["user"] is None


def test_a_ticket_works_once_from_any_origin(member, ticket):
    assert [handshake(ticket, origin="https://example.com")["user"] for _ in range(2)] == [member, None]


def test_a_ticket_soon_expires(ticket):
    with time_machine.travel(timezone.now() + timedelta(seconds=31)):
        assert handshake(ticket)["user"] is None


@pytest.mark.parametrize("origin", ["http://dizhu.test:8000", "https://play.friends.test"])
def test_a_cookie_works_from_our_own_pages(member, cookie, settings, origin):
    settings.CSRF_TRUSTED_ORIGINS = ["https://*.friends.test"]
    assert handshake(cookie=cookie, origin=origin)["user"] == member


@pytest.mark.parametrize("origin", ["", "null", "http://dizhu.test:9", "http://play.friends.test", "http://["])
def test_a_cookie_is_ignored_from_anywhere_else(cookie, settings, origin):
    settings.CSRF_TRUSTED_ORIGINS = ["https://*.friends.test"]
    assert handshake(cookie=cookie, origin=origin)["user"] is None
    assert handshake(cookie=cookie)["user"] is None


def test_an_https_site_ignores_a_cookie_from_plain_http(member, cookie, settings):
    settings.DIZHU_HTTPS = True
    users = [handshake(cookie=cookie, origin=f"{scheme}://dizhu.test:8000")["user"] for scheme in ("https", "http")]
    assert users == [member, None]


@pytest.mark.parametrize("event", ["closed", "new password"])
def test_no_credential_outlives_the_account_or_its_password(member, cookie, ticket, event):
    token = tokens.issue(member)
    if event == "closed":
        member.is_active = False
        member.save()
    else:
        passwords.replace(member, "a-new-password")
    assert handshake(authorization=f"Bearer {token}")["user"] is None
    assert handshake(ticket)["user"] is None
    assert handshake(cookie=cookie, origin="http://dizhu.test:8000")["user"] is None


@pytest.mark.parametrize("garbage", ["", "\xff\xfe", "\x00" * 20, "a b c", '";;=', "%ff%00", "x" * 9000])
def test_garbage_is_nobody(garbage):
    scopes = [
        handshake(authorization=f"Bearer {garbage}"),
        handshake(f"ticket={garbage}"),
        handshake(cookie=f"sessionid={garbage}; django_language={garbage}", origin="http://dizhu.test:8000"),
        handshake(garbage, cookie=garbage, origin=garbage, host=garbage, accept_language=garbage),
    ]
    assert {(scope["user"], scope["language"]) for scope in scopes} == {(None, "zh-hans")}


def test_the_language_is_the_cookie_else_the_header():
    assert handshake(accept_language="en-GB")["language"] == "en"
    assert handshake(accept_language="en-GB", cookie="django_language=zh-hans")["language"] == "zh-hans"


def test_sockets_that_open_together_share_their_queries_and_each_gets_its_own_user(make_user, member, cookie, ticket):
    owners = [make_user() for _ in range(20)]
    scopes = [scope_of(authorization=f"Bearer {tokens.issue(owner)}") for owner in owners]
    scopes += [scope_of(cookie=cookie, origin="http://dizhu.test:8000")] * 2
    scopes += [scope_of(ticket), scope_of(ticket), scope_of(authorization="Bearer wrong")]

    with CaptureQueriesContext(connection) as queries:
        seen = open_together(scopes)

    assert [scope["user"] for scope in seen] == [*owners, member, member, member, None, None]
    assert len(queries) < 15


def test_a_socket_extends_its_tokens_life_but_does_not_revive_it(member):
    bearer = f"Bearer {tokens.issue(member)}"
    for days, user in [(300, member), (600, member), (1000, None)]:
        with time_machine.travel(timezone.now() + timedelta(days=days)):
            assert handshake(authorization=bearer)["user"] == user
