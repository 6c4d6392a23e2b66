"""Two web processes on PostgreSQL and Redis."""

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.servers import PASSWORD, Client

pytestmark = pytest.mark.slow


def log_in(web, player, password=PASSWORD):
    body = {"username": player.user["username"], "password": password}
    return httpx.post(f"{web.url}/api/v1/auth/login/", json=body, timeout=60)


def closing_code(socket):
    try:
        for _ in range(10):  # snapshots and heartbeats
            socket.recv(60)
    except ConnectionClosed as closed:
        return closed.rcvd.code
    return None


def test_deleting_an_account_closes_its_socket_in_another_process(cluster):
    here, there = cluster.webs[:2]
    player = here.register()
    table = player.post("tables/", rules={"game": "classic"})
    with Client(there, log_in(there, player).json()).socket(table["id"]) as socket:
        assert player.http.post("me/delete/", json={"current_password": PASSWORD}).status_code == 204
        assert closing_code(socket) == 4401


def test_while_redis_is_down_requests_work_limits_hold_and_sockets_close(cluster):
    here, there = cluster.webs[:2]
    player = here.register()
    table = player.post("tables/", rules={"game": "classic"})
    tablet = Client(there, log_in(there, player).json())
    with tablet.socket(table["id"]) as socket:
        socket.recv(60)
        cluster.redis.stop()
        assert here.register().post(f"tables/{table['id']}/join/")["seat"] == 1
        assert player.get("me/")["tables"] == [table["id"]]
        assert [log_in(here, player, "wrong").status_code for _ in range(11)] == [400] * 10 + [429]
        assert tablet.http.post("auth/logout/").status_code == 204
        assert closing_code(socket) == 4401
