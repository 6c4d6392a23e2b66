"""The middleware closes a socket when its log-in ends, without any help from the consumer."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from asgiref.sync import async_to_sync
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.testing import WebsocketCommunicator
from django.db import connection
from django.test import Client

from accounts import sockets as accounts_sockets
from accounts.services import tokens
from accounts.services.sockets import close_sockets
from accounts.sockets import SocketAuthMiddleware

pytestmark = pytest.mark.django_db(transaction=True)

CLOSED = {"type": "websocket.close", "code": 4401}
PASSWORD = "bomb-and-rocket"


class Echo(AsyncWebsocketConsumer):
    async def connect(self):
        await (self.accept() if self.scope["user"] else self.close())

    async def receive(self, text_data):
        self.scope["heard"].append(text_data)
        await self.send(text_data)


@pytest.fixture
def devices(api_client, member):
    """Two apps and two browsers, each with a socket of its own and one by ticket."""
    clients, handshakes = {}, {}
    for name in ("app", "other app", "browser", "other browser"):
        if name.endswith("app"):
            bearer = f"Bearer {tokens.issue(member, name)}"
            client, headers = api_client(HTTP_AUTHORIZATION=bearer), {"authorization": bearer}
        else:
            client = Client()
            client.force_login(member)
            headers = {"cookie": f"sessionid={client.session.session_key}", "origin": "http://a.test", "host": "a.test"}
        clients[name] = client
        handshakes[name] = ("/", [(key.encode(), value.encode()) for key, value in headers.items()])
        handshakes[f"{name}'s ticket"] = (f"/?ticket={client.post('/api/v1/auth/ticket/').json()['ticket']}", [])
    return clients, handshakes


@asynccontextmanager
async def opened(handshakes):
    middleware = SocketAuthMiddleware(Echo.as_asgi())
    sockets = {name: WebsocketCommunicator(middleware, *handshake) for name, handshake in handshakes.items()}
    for socket in sockets.values():
        socket.scope["heard"] = []
        assert (await socket.connect(30))[0]
    try:
        yield sockets
    finally:
        for socket in sockets.values():
            await socket.disconnect(timeout=30)


@async_to_sync
async def assert_closes(handshakes, event, owners):
    async with opened(handshakes) as sockets:
        await database_sync_to_async(event)()
        ended = [name for name in sockets if name.removesuffix("'s ticket") in owners]
        for name in ended:
            assert await sockets[name].receive_output(30) == CLOSED
        for name, socket in sockets.items():
            await socket.send_to("still there?")
            if name not in ended:
                assert await socket.receive_from(30) == "still there?"
        await asyncio.sleep(0)
    assert {name for name, socket in sockets.items() if not socket.scope["heard"]} == set(ended)


@pytest.fixture(autouse=True)
def _no_periodic_check(monkeypatch):
    monkeypatch.setattr(accounts_sockets, "RECHECK_SECONDS", 3600)


def test_revoking_a_token_closes_its_sockets(devices):
    clients, handshakes = devices
    listed = clients["app"].get("/api/v1/me/tokens/").json()["results"]
    [other] = [token["id"] for token in listed if not token["current"]]
    assert_closes(handshakes, lambda: clients["app"].post(f"/api/v1/me/tokens/{other}/revoke/"), {"other app"})


@pytest.mark.parametrize(("who", "path"), [("app", "/api/v1/auth/logout/"), ("browser", "/accounts/logout/")])
def test_logging_out_closes_only_ones_own(devices, who, path):
    clients, handshakes = devices
    assert_closes(handshakes, lambda: clients[who].post(path), {who})


def test_a_new_password_spares_only_the_token_that_chose_it(devices):
    clients, handshakes = devices
    body = {"current_password": PASSWORD, "password": "a-new-password"}
    assert_closes(handshakes, lambda: clients["app"].post("/api/v1/me/password/", body), set(clients) - {"app"})


def test_recovering_closes_all(devices, api_client):
    clients, handshakes = devices
    code = clients["app"].post("/api/v1/me/recovery-code/", {"current_password": PASSWORD}).json()
    body = {"username": "张三", "password": "a-new-password", **code}
    assert_closes(handshakes, lambda: api_client().post("/api/v1/auth/recover/", body), set(clients))


def test_deleting_the_account_closes_all(devices):
    clients, handshakes = devices
    body = {"current_password": PASSWORD}
    assert_closes(handshakes, lambda: clients["app"].post("/api/v1/me/delete/", body), set(clients))


def test_a_service_closes_all_and_new_ones_still_open(devices, member):
    clients, handshakes = devices
    assert_closes(handshakes, lambda: close_sockets(member), set(clients))
    assert_closes({name: handshakes[name] for name in clients}, lambda: None, set())


def test_the_periodic_check_makes_up_for_a_lost_message(devices, monkeypatch):
    def end_tokens_in_silence():
        with connection.cursor() as cursor:
            cursor.execute("DELETE FROM accounts_device")
            cursor.execute("DELETE FROM knox_authtoken")

    monkeypatch.setattr(accounts_sockets, "RECHECK_SECONDS", 0.05)
    assert_closes(devices[1], end_tokens_in_silence, {"app", "other app"})
