"""Clients that behave as real ones do when the site fails: they reconnect, and send the same request again."""

import json
import secrets
import time
from contextlib import suppress
from functools import cache

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tests.support.servers import PASSWORD, PATIENCE, PLAIN_HTTP

POLL = 0.1


class HungUp(Exception):
    """The phone was switched off."""


@cache
def _http():
    return httpx.Client(headers={"Connection": "close"}, **PLAIN_HTTP)


class Phone:
    """A person who plays over REST. When their web process fails they try the next, as a proxy would."""

    def __init__(self, site, web=0):
        self._webs, self._web, self._headers, self.is_on = site.webs, web, {}, True
        login = self.post("auth/register/", username=f"玩家{secrets.token_hex(4)}", password=PASSWORD)
        self.user_id, self._headers = login["user"]["id"], {"Authorization": f"Bearer {login['token']}"}

    def get(self, path):
        return self._body(self.request("GET", path))

    def post(self, path, **body):
        return self._body(self.request("POST", path, json=body))

    def request(self, method, path, **options):
        for _ in self._attempts():
            with suppress(httpx.TransportError):
                response = _http().request(
                    method, f"http://{self._host}/api/v1/{path}", headers=self._headers, **options
                )
                if not response.is_server_error and response.status_code != httpx.codes.TOO_MANY_REQUESTS:
                    return response
        raise AssertionError(f"{method} {path} was never answered")

    def look(self, table_id):
        """The table, after giving it a moment to change."""
        self.pause(POLL)
        return self.get(f"tables/{table_id}/")

    def await_change(self, snapshot):
        """The table once it has changed, or after a second, so that the phone can be switched off."""
        self.pause(0)
        return self.get(f"tables/{snapshot['id']}/?after={snapshot['version']}&wait=1")

    def act(self, table_id, request):
        """The table after the move, once that is acknowledged."""
        return self.post(f"tables/{table_id}/actions/", **request)

    def pause(self, seconds):
        if not self.is_on:
            raise HungUp
        time.sleep(seconds)

    def disconnect(self):
        pass

    @property
    def _host(self):
        return f"127.0.0.1:{self._webs[self._web % len(self._webs)].port}"

    def _attempts(self):
        give_up = time.monotonic() + PATIENCE
        while time.monotonic() < give_up:
            yield
            self._web += 1
            self.pause(0.25)

    @staticmethod
    def _body(response):
        assert response.is_success, response.text
        return response.json()


class SocketPhone(Phone):
    """A person who plays over a socket, and learns of the table only by what it sends unasked."""

    _socket = _table_id = _snapshot = None
    heartbeats = connections = 0

    def look(self, table_id):
        return self._exchange(table_id, None, until="snapshot")

    def await_change(self, snapshot):
        return self.look(snapshot["id"])

    def act(self, table_id, request):
        return self._exchange(table_id, {"type": "action", **request}, until="ack")

    def await_version(self, table_id, version):
        while self._snapshot["version"] < version:
            self.look(table_id)

    def disconnect(self):
        if self._socket:
            self._socket.close()
        self._socket = None

    def _exchange(self, table_id, message, *, until):
        for _ in self._attempts():
            with suppress(OSError, WebSocketException):
                self._connect(table_id)
                if message:
                    self._socket.send(json.dumps(message))
                if self._read(until):
                    return self._snapshot
            self.disconnect()
        raise AssertionError(f"the socket of table {table_id} sent no {until}")

    def _connect(self, table_id):
        if self._socket is None or table_id != self._table_id:
            self.disconnect()
            url = f"ws://{self._host}/ws/v1/tables/{table_id}/"
            options = {"proxy": None, "max_queue": None, "ping_interval": None, "close_timeout": 1}
            self._socket = connect(url, additional_headers=self._headers, **options).__enter__()
            self._table_id, self.connections = table_id, self.connections + 1

    def _read(self, until):
        give_up = time.monotonic() + PATIENCE
        while time.monotonic() < give_up:
            try:
                message = json.loads(self._socket.recv(POLL))
            except TimeoutError:
                self.pause(0)
                continue
            if message["type"] == "error":
                assert message["code"] == "server_error", message
                return False
            if message["type"] == "snapshot":
                self._snapshot = message
            self.heartbeats += message["type"] == "heartbeat"
            if message["type"] == until:
                return True
        return False
