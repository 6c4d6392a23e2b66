"""A real server, and clients that ask too much of it."""

import json
import select
import socket
import time
from contextlib import ExitStack, suppress
from http.client import HTTPResponse
from itertools import islice

import httpx
import pytest
from django.conf import settings
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from accounts.clubs import rosters
from accounts.common import bounds
from tests.support.clusters import site
from tests.support.servers import eventually

LOGIN = "/api/v1/auth/login/"
ENGLISH = {"Accept-Language": "en", "Content-Type": "application/json"}
HANDSHAKE = (
    "Upgrade: websocket",
    "Connection: Upgrade",
    "Sec-WebSocket-Version: 13",
    f"Sec-WebSocket-Key: {'A' * 22}==",
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with site(tmp_path_factory.mktemp("limits"), production=settings.DIZHU_PRODUCTION) as running:
        yield running
        assert "Traceback" not in running.output


@pytest.fixture
def host(server):
    return server.register()


@pytest.fixture
def table(host):
    return host.post("tables/", rules={"game": "classic"})


@pytest.fixture
def dial(server):
    """`dial("GET /", "Header: value")` is a bare connection that has sent the head of that request."""
    with ExitStack() as stack:

        def send(request, *headers):
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=40))
            connection.sendall(head(request, *headers))
            return connection

        yield send


def head(request, *headers):
    return "\r\n".join([f"{request} HTTP/1.1", "Host: 127.0.0.1", *headers, "", ""]).encode()


def bearer(client):
    return f"Authorization: {client.http.headers['Authorization']}"


def response_on(connection):
    response = HTTPResponse(connection)
    response.begin()
    return response


def open_socket(dial, client, path):
    connection = dial(f"GET /ws/v1/{path}/", *HANDSHAKE, bearer(client))
    assert connection.recv(12, socket.MSG_WAITALL) == b"HTTP/1.1 101"
    return connection


def frame(opcode, payload=b"", fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


def close_frame(code):
    return Frame(Opcode.CLOSE, code.to_bytes(2, "big")).serialize(mask=False)


def read_to_the_end(connection):
    received = b""
    with suppress(ConnectionResetError):
        while data := connection.recv(65_536):
            received += data
    return received


def is_dropped(connection):
    """Found out without reading anything."""
    try:
        connection.send(b"")
    except ConnectionError:
        return True
    return False


def last_words(client_socket):
    """The last message, and the code that the socket was closed with."""
    message = None
    try:
        while True:
            message = json.loads(client_socket.recv(30))
    except ConnectionClosed as closed:
        return message, closed.rcvd.code


def is_answering(client_socket):
    client_socket.send("{}")
    while (message := json.loads(client_socket.recv(30)))["type"] != "error":
        pass
    return message["code"] == "unknown_message"


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_is_taken_up_to_the_last_byte_of_the_limit(server, chunked):
    def code_for(size):
        body = b"{}".ljust(size)
        response = httpx.post(
            server.url + LOGIN, content=iter([body]) if chunked else body, headers=ENGLISH, timeout=40
        )
        return response.status_code, response.json()["code"]

    assert code_for(bounds.BODY_BYTES) == (400, "invalid_input")
    assert code_for(bounds.BODY_BYTES + 1) == code_for(8 * bounds.BODY_BYTES) == (413, "too_large")


@pytest.mark.parametrize("headers", [(), ("Expect: 100-continue",), HANDSHAKE])
def test_a_body_announced_as_too_long_is_refused_before_it_is_sent(dial, headers):
    answer = read_to_the_end(dial(f"POST {LOGIN}", f"Content-Length: {10**12}", "Accept-Language: en", *headers))

    assert answer.startswith(b"HTTP/1.1 413 ")
    assert json.loads(answer.partition(b"\r\n\r\n")[2]) == {"code": "too_large", "message": "The request is too large."}


@pytest.mark.parametrize(("count", "size"), [(1, 20_000), (1, 2_000_000), (20, 1000), (600, 1)])
def test_headers_that_are_too_long_get_an_answer(dial, count, size):
    response = response_on(dial(f"GET {LOGIN}", *[f"X-Filler: {'x' * size}"] * count))

    assert (response.status, json.load(response)["code"]) == (400, "bad_request")


def test_so_does_an_address_that_is_too_long(dial):
    assert response_on(dial(f"GET /{'x' * 20_000}")).status == 400


def test_chunks_that_never_end_are_refused(dial):
    connection = dial(f"POST {LOGIN}", "Transfer-Encoding: chunked")
    connection.sendall((b"400\r\n" + b" " * 1024 + b"\r\n") * (bounds.BODY_BYTES // 1024 + 1))

    assert json.load(response_on(connection))["code"] == "too_large"


def test_a_form_that_is_too_long_gets_a_page_in_chinese(server):
    response = httpx.post(f"{server.url}/accounts/login/", files={"file": b" " * bounds.BODY_BYTES}, timeout=40)

    assert (response.status_code, response.headers["Content-Type"]) == (413, "text/html; charset=utf-8")
    assert '<html lang="zh-hans">' in response.text


def test_the_largest_roster_fits(host):
    club = host.post("clubs/", name="周五牌友会")["id"]
    roster = "张三\n李四\n".encode().ljust(rosters.MAX_BYTES)

    preview = host.http.post(f"clubs/{club}/roster/preview/", files={"file": roster}).json()

    assert [row["name"] for row in preview["rows"]] == ["张三", "李四"]


def test_a_client_cannot_put_a_prefix_before_the_sites_links(server):
    response = httpx.get(f"{server.url}/accounts/login/", headers={"Daphne-Root-Path": "/elsewhere"}, timeout=40)

    assert (response.status_code, "elsewhere" in response.text) == (200, False)


@pytest.mark.parametrize(("opening", "closing"), [("[", "]"), ('{"a":', "}")])
def test_json_nests_only_so_deep(host, table, opening, closing):
    codes = {bounds.JSON_DEPTH: "invalid_input", bounds.JSON_DEPTH + 1: "malformed_json", 10_000: "malformed_json"}
    with host.socket(table["id"]) as client_socket:
        client_socket.recv(30)
        for depth, code in codes.items():
            text = f'{{"type": "action", "id": {opening * (depth - 1)}1{closing * (depth - 1)}}}'
            assert (
                host.http.post(f"tables/{table['id']}/actions/", content=text, headers=ENGLISH).json()["code"] == code
            )
            client_socket.send(text)
            while (answer := json.loads(client_socket.recv(30)))["type"] != "error":
                pass
            assert answer["code"] == code


@pytest.mark.parametrize("pieces", [1, 4])
def test_a_message_is_taken_up_to_the_last_byte_of_the_limit(host, table, pieces):
    fitting = ["{}".ljust(bounds.MESSAGE_BYTES // pieces), *[" " * (bounds.MESSAGE_BYTES // pieces)] * (pieces - 1)]
    with host.socket(table["id"]) as client_socket:
        client_socket.send(fitting)
        assert is_answering(client_socket)

        with suppress(ConnectionClosed):
            client_socket.send([*fitting[:-1], fitting[-1] + " "])

        assert last_words(client_socket)[1] == 1009


def test_a_frame_announced_as_too_long_is_refused_before_it_is_sent(dial, host):
    connection = open_socket(dial, host, "me")
    connection.sendall(b"\x81\xff" + (2**40).to_bytes(8, "big") + b"mask")

    assert read_to_the_end(connection).endswith(close_frame(1009))


@pytest.mark.slow
def test_a_slow_client_has_time_to_hear_why_it_is_closed_but_cannot_stay(dial, host):
    connection = open_socket(dial, host, "me")
    connection.sendall(frame(Opcode.CONT))  # of no message
    time.sleep(1.5)  # a phone in a lift

    assert not is_dropped(connection)
    assert read_to_the_end(connection).endswith(close_frame(1002))
    eventually(lambda: is_dropped(connection), 30)


@pytest.mark.parametrize(
    ("start", "repeated"),
    [
        pytest.param(b"", frame(Opcode.PING), id="pings"),
        pytest.param(b"", frame(Opcode.PONG), id="pongs"),
        pytest.param(frame(Opcode.TEXT, fin=False), frame(Opcode.CONT, fin=False), id="empty fragments"),
        pytest.param(b"", frame(Opcode.TEXT, b'{"type": "ping"}'), id="messages"),
    ],
)
def test_a_flood_of_frames_is_closed_and_the_table_plays_on(dial, host, table, start, repeated):
    with host.socket(table["id"]) as bystander:
        for path in ("me", f"tables/{table['id']}"):
            flooder = open_socket(dial, host, path)
            with suppress(ConnectionError):
                flooder.sendall(start + repeated * 20 * bounds.FRAME_BURST)

            assert read_to_the_end(flooder).endswith(close_frame(4429))
        assert is_answering(bystander)


def test_a_socket_that_never_reads_is_dropped_and_the_table_plays_on(dial, host, table):
    echoed = frame(Opcode.TEXT, json.dumps({"id": "x" * 60_000}).encode())
    with host.socket(table["id"]) as bystander:
        deaf = open_socket(dial, host, f"tables/{table['id']}")
        with suppress(ConnectionError):
            deaf.sendall(echoed * 50)  # within every limit on what is sent

        eventually(lambda: is_dropped(deaf), 15)  # sooner than an unanswered ping would do it
        assert is_answering(bystander)


def test_a_slow_reader_gets_every_message_whole_and_in_order(server, host, table):
    ids = [str(number) * 40_000 for number in range(8)]  # more than the kernel takes, and less than the backlog
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    # With loopback's huge segments, so small a window stalls TCP for longer than the server waits for a pong.
    line.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 512)
    line.connect(("127.0.0.1", server.port))
    url, headers = f"ws://127.0.0.1/ws/v1/tables/{table['id']}/", {"Authorization": host.http.headers["Authorization"]}
    with connect(url, sock=line, additional_headers=headers, max_queue=1) as slow:
        for each in ids:
            slow.send(json.dumps({"id": each}))
        refusals = (message["id"] for message in map(json.loads, slow) if message["type"] == "error")

        assert list(islice(refusals, len(ids))) == ids


def test_requests_whose_answers_are_never_read_are_dropped(dial):
    request = f"GET {settings.STATIC_URL}drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"
    deaf = dial(request)
    assert deaf.recv(12, socket.MSG_WAITALL) == b"HTTP/1.1 200"
    deaf.sendall(head(request) * 50)

    eventually(lambda: is_dropped(deaf), 30)


def test_the_oldest_connection_of_any_kind_makes_room_for_the_newest(server, dial, host, table):
    def own_socket(client):
        headers = {"Authorization": client.http.headers["Authorization"]}
        return connect(f"ws://127.0.0.1:{server.port}/ws/v1/me/", additional_headers=headers)

    poll = f"tables/{table['id']}/?after={table['version']}"
    with own_socket(server.register()) as anothers, host.socket(table["id"]) as first, own_socket(host) as second:
        third = dial(f"GET /api/v1/{poll}&wait=50", bearer(host))
        host.get(f"{poll}&wait=0.3")  # a place that is given back
        for _ in range(bounds.SOCKETS_PER_ACCOUNT - 3):
            open_socket(dial, host, "me")
        assert is_answering(first)

        for oldest in (first, second):
            open_socket(dial, host, "me")
            error, close_code = last_words(oldest)
            assert (error["code"], close_code) == ("too_many_sockets", 4408)
        assert select.select([third], [], [], 0)[0] == []
        for _ in range(10):  # on a busy machine the poll may have begun to wait a few places later
            open_socket(dial, host, "me")

        refusal = response_on(third)
        assert (refusal.status, json.load(refusal)["code"]) == (429, "too_many_sockets")
        assert is_answering(anothers)
