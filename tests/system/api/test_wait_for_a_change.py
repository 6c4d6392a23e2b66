import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from http.client import HTTPResponse

import httpx
import psutil
import pytest

from tests.support.clusters import Cluster
from tests.support.servers import Client, eventually


@pytest.fixture
def host(server):
    return server.register()


@pytest.fixture
def table(host):
    return host.post("tables/", rules={"game": "classic"})


@contextmanager
def polling(server, client, table):
    """Sends a poll, and yields its connection. It would wait longer than `answer` does."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=40) as connection:
        request = f"GET /api/v1/tables/{table['id']}/?after={table['version']}&wait=50 HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        connection.sendall(f"{request}Authorization: {client.http.headers['Authorization']}\r\n\r\n".encode())
        yield connection


def answer(connection):
    response = HTTPResponse(connection)
    response.begin()
    return json.load(response)


def pause(client, table):
    """Long enough, as a rule, for earlier polls to be waiting. If they are not, they still owe the same answer."""
    return client.get(f"tables/{table['id']}/?after={table['version']}&wait=0.3")


def test_a_version_that_is_already_higher_is_answered_at_once(host, table):
    assert host.get(f"tables/{table['id']}/?after={table['version'] - 1}&wait=50")["version"] == table["version"]


def test_when_the_time_is_up_the_answer_is_the_table_as_it_stands(host, table):
    assert pause(host, table)["version"] == table["version"]


def test_a_change_answers_each_poll_with_its_readers_own_snapshot(server, host, table):
    with polling(server, host, table) as hosts, polling(server, server.register(), table) as spectators:
        pause(host, table)
        host.post(f"tables/{table['id']}/ready/")

        answers = [answer(hosts), answer(spectators)]

    assert [(one["version"], one["seat"]) for one in answers] == [(table["version"] + 1, seat) for seat in (0, None)]


def test_a_change_that_races_the_poll_is_never_missed(host, table):
    path = f"tables/{table['id']}/"
    with ThreadPoolExecutor(1) as pool:
        for turn in range(10):
            poll = pool.submit(host.get, f"{path}?after={table['version']}&wait=50")
            table = host.post(f"{path}ready/", ready=turn % 2 == 0)
            assert poll.result(40)["version"] == table["version"]


def test_a_poll_is_refused_if_its_token_ends_while_it_waits(server, host, table):
    spectator = server.register()
    with polling(server, spectator, table) as poll:
        pause(host, table)
        spectator.http.post("auth/logout/")
        host.post(f"tables/{table['id']}/ready/")

        assert answer(poll)["code"] == "invalid_token"


def test_waiting_polls_hold_no_threads(server, host, table):
    process = psutil.Process(server.process.pid)
    before = process.num_threads()
    with ExitStack() as stack:
        polls = [stack.enter_context(polling(server, host, table)) for _ in range(60)]
        pause(host, table)
        eventually(lambda: process.num_threads() < before + 10, 30)
        polls.pop().close()  # a phone that gives up
        host.post(f"tables/{table['id']}/ready/")

        assert {answer(poll)["version"] for poll in polls} == {table["version"] + 1}


@pytest.mark.parametrize("query", ["after=soon", "after=1.5", "after=", "after=1&wait=-1", "after=1&wait=long"])
def test_a_query_that_makes_no_sense_is_refused(host, table, query):
    response = host.http.get(f"tables/{table['id']}/?{query}")

    assert (response.status_code, response.json()["code"]) == (400, "invalid_input")


def test_a_stranger_is_not_kept_waiting(server, table):
    assert httpx.get(f"{server.url}/api/v1/tables/{table['id']}/?after=99&wait=50", timeout=40).status_code == 401


@pytest.mark.slow
def test_more_polls_than_there_are_database_connections_hear_of_a_change_in_another_process(tmp_path):
    with Cluster(tmp_path) as cluster, ExitStack() as stack:
        here, there = cluster.webs
        host = there.register()
        table = host.post("tables/", rules={"game": "classic"})
        token = host.http.headers["Authorization"].removeprefix("Bearer ")
        polls = [stack.enter_context(polling(here, host, table)) for _ in range(40)]  # the pool holds 16
        assert pause(Client(here, {"user": host.user, "token": token}), table)["version"] == table["version"]
        host.post(f"tables/{table['id']}/ready/")

        assert {answer(poll)["version"] for poll in polls} == {table["version"] + 1}
        assert "Traceback" not in cluster.output
