"""Real sockets to a real server."""

import json

import pytest
from django.conf import settings
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.clusters import site
from tests.servers import eventually

PASS = {"type": "pass"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with site(tmp_path_factory.mktemp("sockets"), production=settings.DIZHU_PRODUCTION) as running:
        yield running
        assert "Traceback" not in running.output


@pytest.fixture(scope="module")
def people(server):
    return [server.register() for _ in range(4)]


@pytest.fixture
def table(people):
    """Seat 0 is to bid; the fourth person has no seat."""
    terms = {"rules": {"game": "classic"}, "options": {"first_bidder": "winner"}, "hands": 1, "clock": 600}
    table_id = people[0].post("tables/", **terms)["id"]
    for person in people[:3]:
        person.post(f"tables/{table_id}/join/")
        person.post(f"tables/{table_id}/ready/")
    return table_id


def receive(socket, *kinds):
    while (message := json.loads(socket.recv(30)))["type"] not in kinds:
        pass
    return message


def act(socket, turn_id, action, request_id="1"):
    socket.send(json.dumps({"type": "action", "id": request_id, "turn_id": turn_id, "action": action}))
    return receive(socket, "ack", "error")


def test_connecting_gives_the_same_snapshot_as_the_api(people, table):
    with people[1].socket(table) as socket:
        pushed = receive(socket, "snapshot")
    fetched = people[1].get(f"tables/{table}/")
    assert pushed | {"server_time": None} == fetched | {"type": "snapshot", "server_time": None}


def test_a_move_reaches_every_socket_with_only_its_readers_cards(people, table):
    with people[0].socket(table) as mover, people[1].socket(table) as other, people[3].socket(table) as spectator:
        before = [receive(socket, "snapshot") for socket in (mover, other, spectator)]
        assert act(mover, before[0]["turn_id"], {"type": "bid", "value": 1}) == {"type": "ack", "id": "1"}
        after = [receive(socket, "snapshot") for socket in (other, spectator)]
    assert [snapshot["view"]["bid"] for snapshot in after] == [1, 1]
    assert [len(snapshot["view"]["hand"]) for snapshot in after] == [17, 0]
    assert not any(f'"{card}"' in json.dumps(after) for card in before[0]["view"]["hand"])


def test_repeated_stale_and_illegal_actions_are_judged_as_over_rest(people, table):
    with people[0].socket(table) as socket:
        turn_id = receive(socket, "snapshot")["turn_id"]
        assert act(socket, turn_id, {"type": "bid"})["code"] == "malformed_action"
        assert act(socket, turn_id, {"type": "bid", "value": 1})["type"] == "ack"
        now = people[0].get(f"tables/{table}/")
        assert act(socket, turn_id, PASS)["type"] == "ack"
        assert act(socket, turn_id, PASS, "2")["code"] == "stale_turn"
        refusal = act(socket, now["turn_id"], PASS, "3")
    assert (refusal["id"], refusal["code"]) == ("3", "not_your_turn")
    assert not refusal["message"].isascii()
    assert people[0].post(f"tables/{table}/actions/", id="1", turn_id=turn_id, action=PASS)["version"] == now["version"]


def test_each_socket_is_answered_in_its_own_language(people, table):
    with people[1].socket(table, **{"Accept-Language": "en"}) as english, people[1].socket(table) as chinese:
        turn_id = receive(english, "snapshot")["turn_id"]
        answers = [act(socket, turn_id, PASS)["message"] for socket in (english, chinese) * 3]
    assert [answer.isascii() for answer in answers] == [True, False] * 3


def test_a_spectator_cannot_act(people, table):
    with people[3].socket(table) as socket:
        assert act(socket, receive(socket, "snapshot")["turn_id"], PASS)["code"] == "not_seated"


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ("", "malformed_json"),
        ("{", "malformed_json"),
        (b"\xff\x00", "malformed_json"),
        ("[" * 20_000, "malformed_json"),
        ('{"type": "action", "id": "\\ud800"}', "malformed_json"),
        ("[]", "unknown_message"),
        ('{"type": ["action"]}', "unknown_message"),
        ('{"type": "table.changed", "version": 99}', "unknown_message"),
        ('{"type": "action"}', "invalid_input"),
        ('{"type": "action", "id": {}, "turn_id": "1"}', "invalid_input"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_malformed_message_gets_an_error_and_the_socket_lives_on(people, table, message, code):
    with people[0].socket(table) as socket:
        version = receive(socket, "snapshot")["version"]
        socket.send(message)
        assert receive(socket, "error")["code"] == code
        socket.send('{"type": "ping"}')
        assert receive(socket, "heartbeat")["version"] == version


def test_an_oversized_message_closes_the_socket(people, table):
    with people[0].socket(table) as socket:
        socket.send("x" * 100_000)
        with pytest.raises(ConnectionClosed):
            receive(socket, "error")


def test_a_socket_that_has_gone_quiet_never_blocks_a_new_one(people, table):
    with people[0].socket(table), people[0].socket(table) as fresh:
        assert act(fresh, receive(fresh, "snapshot")["turn_id"], PASS)["type"] == "ack"


def test_a_ticket_opens_one_socket(server, people, table):
    url = f"ws://127.0.0.1:{server.port}/ws/v1/tables/{table}/?ticket={people[2].post('auth/ticket/')['ticket']}"
    with connect(url) as socket:
        assert receive(socket, "snapshot")["seat"] == 2
    with pytest.raises(InvalidStatus), connect(url):
        pass


def test_strangers_and_unknown_addresses_are_turned_away(server, people, table):
    for path in (f"/ws/v1/tables/{table}/", "/ws/v1/nothing/"):
        with pytest.raises(InvalidStatus, match="403"), connect(f"ws://127.0.0.1:{server.port}{path}"):
            pass
    with pytest.raises(InvalidStatus, match="403"), people[0].socket("nosuchtable"):
        pass


def test_an_open_socket_keeps_a_silent_player_at_the_table(people):
    table = people[0].post("tables/", rules={"game": "classic", "mode": "speed"}, hands=2, clock=1, bots=2)["id"]
    with people[0].socket(table) as socket:
        people[0].post(f"tables/{table}/ready/")
        while (snapshot := receive(socket, "snapshot"))["status"] != "finished":
            pass
    assert (snapshot["hand_number"], snapshot["abandoned"]) == (2, False)


def test_the_server_alone_finishes_a_table_that_everyone_has_left(people, table):
    for person in people[:3]:
        person.post(f"tables/{table}/leave/")
    eventually(lambda: people[3].get(f"tables/{table}/")["status"] == "finished")
    assert sum(people[3].get(f"tables/{table}/")["totals"]) == 0
