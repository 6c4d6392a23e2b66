"""Real sockets to a real server."""

import json
import random
from contextlib import ExitStack, suppress

import pytest
from django.conf import settings
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from accounts.common.bounds import MESSAGE_BURST
from tests.support.clusters import site
from tests.support.servers import eventually

PASS = {"type": "pass"}
PING = '{"type": "ping"}'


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


def test_the_snapshots_of_a_run_of_moves_are_those_of_the_api(people, table):
    with ExitStack() as stack:
        sockets = [stack.enter_context(person.socket(table)) for person in people]
        pushed = [receive(socket, "snapshot") for socket in sockets]
        for number in range(4):
            seat = pushed[0]["view"]["turn"][0]
            action = people[seat].get(f"tables/{table}/hints/")["actions"][0] if number else {"type": "bid", "value": 3}
            message = {"type": "action", "id": str(number), "turn_id": pushed[0]["turn_id"], "action": action}
            sockets[seat].send(json.dumps(message))
            pushed = [receive(socket, "snapshot") for socket in sockets]
            for person, snapshot in zip(people, pushed, strict=True):
                fetched = person.get(f"tables/{table}/")
                assert snapshot | {"server_time": None} == fetched | {"type": "snapshot", "server_time": None}


def test_all_seats_add_their_randomness_at_once(people, table):
    with ExitStack() as stack:
        sockets = [stack.enter_context(person.socket(table)) for person in people]
        commitments = [receive(socket, "snapshot")["fairness"]["next"]["commitment"] for socket in sockets]
        for number, (socket, commitment) in enumerate(zip(sockets, commitments, strict=True)):
            message = {"type": "randomness", "id": "r", "commitment": commitment, "randomness": f"{number:064x}"}
            socket.send(json.dumps(message))
        answers = [receive(socket, "ack", "error") for socket in sockets]
    assert answers[:3] == [{"type": "ack", "id": "r", "receipt": "accepted"}] * 3
    assert answers[3]["code"] == "not_seated"
    added = [person.get(f"tables/{table}/")["fairness"]["next"]["randomness"] for person in people[:3]]
    assert added == [f"{number:064x}" for number in range(3)]


def test_the_snapshots_after_randomness_are_those_of_the_api(people, table):
    with ExitStack() as stack:
        sockets = [stack.enter_context(person.socket(table)) for person in people]
        commitments = [receive(socket, "snapshot")["fairness"]["next"]["commitment"] for socket in sockets]
        for seat in range(3):
            content = {"commitment": commitments[seat], "randomness": f"{seat:064x}"}
            sockets[seat].send(json.dumps({"type": "randomness", "id": "r", **content}))
            for person, socket in zip(people, sockets, strict=True):
                pushed, fetched = receive(socket, "snapshot"), person.get(f"tables/{table}/")
                assert pushed | {"server_time": None} == fetched | {"type": "snapshot", "server_time": None}


def test_asking_for_the_next_hand_during_play_does_nothing(people, table):
    with people[0].socket(table) as socket:
        version = receive(socket, "snapshot")["version"]
        socket.send('{"type": "next_hand", "id": "n"}')
        assert receive(socket, "ack", "error") == {"type": "ack", "id": "n"}
    assert people[0].get(f"tables/{table}/")["version"] == version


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
        ('{"type": "line.said", "line": 1}', "unknown_message"),
        ('{"type": "chat"}', "preset_or_text"),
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
        socket.send(PING)
        assert receive(socket, "heartbeat")["version"] == version


def garbled(dice, message):
    """One value replaced or dropped, at any depth."""
    junk = [None, True, -1, 2**70, 1.5, "", "\0", "As", "字" * 300, [], [[]], ["As", 3], {}, {"type": {}}, "action"]
    key = dice.choice(list(message))
    if isinstance(message[key], dict) and dice.random() < 0.7:
        return message | {key: garbled(dice, message[key])}
    if dice.random() < 0.2:
        return {name: value for name, value in message.items() if name != key}
    return message | {key: dice.choice(junk)}


def test_every_garbled_message_gets_one_answer_and_none_a_server_error(people, table):
    dice = random.Random(6)
    with people[0].socket(table) as socket:
        turn_id = receive(socket, "snapshot")["turn_id"]
        actions = [{"type": "bid", "value": 9}, {"type": "play", "cards": ["As"]}]
        seeds = [{"type": "action", "id": "f", "turn_id": turn_id, "action": action} for action in actions]
        seeds += [{"type": "chat", "id": "f", "preset": "none"}, {"type": "chat", "id": "f", "text": " "}]
        codes = set()
        for _ in range(300):
            data = bytearray(json.dumps(garbled(dice, dice.choice(seeds))).encode())
            if dice.random() < 0.3:
                start = dice.randrange(len(data))
                data[start : start + dice.randrange(4)] = dice.randbytes(dice.randrange(3))
            socket.send(data.decode() if data.isascii() else bytes(data))
            codes.add(receive(socket, "ack", "error").get("code"))
        socket.send(PING)
        assert receive(socket, "ack", "error", "heartbeat")["type"] == "heartbeat"
    assert codes >= {"malformed_json", "unknown_message", "invalid_input", "malformed_action", "unknown_preset"}
    assert "server_error" not in codes


def test_a_burst_is_answered_and_more_is_refused_until_the_client_slows_down(people, table):
    def answers_to(count):
        """In one write, so that they arrive together however slow the machine."""
        socket.socket.sendall(Frame(Opcode.TEXT, b'{"id": "x"}').serialize(mask=True) * count)
        return [(error["id"], error["code"]) for error in (receive(socket, "error") for _ in range(count))]

    answered = ("x", "unknown_message")
    with people[0].socket(table) as socket:
        answers = answers_to(2 * MESSAGE_BURST)
        assert set(answers[:MESSAGE_BURST]) == {answered}
        assert ("x", "too_many_messages") in answers
        eventually(lambda: answers_to(1) == [answered])


def test_a_flood_is_closed_with_a_reason_and_the_table_plays_on(people, table):
    with people[3].socket(table) as flooder, people[0].socket(table) as player:
        with suppress(ConnectionError):
            flooder.socket.sendall(Frame(Opcode.TEXT, PING.encode()).serialize(mask=True) * 20 * MESSAGE_BURST)
        while receive(flooder, "error")["code"] != "flooding":
            pass
        with pytest.raises(ConnectionClosed, match="4429"):
            receive(flooder, "error")
        assert act(player, receive(player, "snapshot")["turn_id"], PASS)["type"] == "ack"


def test_chat_reaches_each_socket_in_its_language_unless_blocked_or_muted(server):
    speaker, blocker, muter, reader = (server.register() for _ in range(4))
    table = speaker.post("tables/", rules={"game": "classic"})["id"]
    blocker.post("chat/blocks/", user=speaker.user["id"])
    muter.post(f"tables/{table}/chat/mute/")
    with (
        speaker.socket(table) as speaking,
        blocker.socket(table) as blocking,
        muter.socket(table) as muting,
        reader.socket(table, **{"Accept-Language": "en"}) as reading,
    ):
        for socket in (speaking, blocking, muting, reading):
            receive(socket, "snapshot")
        speaking.send(json.dumps({"type": "chat", "id": "1", "preset": "thanks"}))
        assert receive(speaking, "ack", "error") == {"type": "ack", "id": "1"}
        assert receive(speaking, "chat")["line"]["text"] == "多谢多谢！"
        assert receive(reading, "chat")["line"] == reader.get(f"tables/{table}/chat/")["results"][0] | {
            "text": "Thank you!"
        }
        # Lines come in order, so a later one shows that the first was withheld.
        own = muter.post(f"tables/{table}/chat/", text="我先说")
        assert receive(blocking, "chat")["line"] == receive(muting, "chat")["line"] == own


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


def test_anonymous_visitors_and_unknown_addresses_are_refused(server, people, table):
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
