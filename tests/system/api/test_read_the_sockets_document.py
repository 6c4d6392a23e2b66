"""The AsyncAPI document must be valid, and must describe every message exactly."""

import json
import re
import secrets
import time
from contextlib import ExitStack

import pytest
from jsonschema import Draft7Validator
from websockets.sync.client import connect

from config.openapi.views import socket_document
from config.server.routing import SOCKETS
from tests.support import ROOT
from tests.support.requirements import require
from tests.support.servers import PATIENCE, eventually, play_to_the_end
from tests.system.api.test_read_the_schema import closed

SPECIFICATION = ROOT / "node_modules/@asyncapi/specs/schemas/3.0.0-without-$id.json"


@pytest.fixture(scope="module")
def document():
    return json.loads(socket_document())


def follow(document, reference):
    found = document
    for step in reference.split("/")[1:]:
        found = found[step]
    return follow(document, found["$ref"]) if "$ref" in found else found


def payloads(document, operation):
    """By its `type`, the schema of each message of an operation."""
    messages = [follow(document, each["$ref"]) for each in document["operations"][operation]["messages"]]
    schemas = [follow(document, message["payload"]["$ref"]) for message in messages]
    return {schema["properties"]["type"]["const"]: schema for schema in schemas}


class Checked:
    """A socket that checks each message, both ways, and notes its kind in `seen`."""

    def __init__(self, socket, channel, document, seen):
        self._socket, self._channel, self._document, self._seen = socket, channel, document, seen

    def send(self, **message):
        self._socket.send(json.dumps(self._check("receive", message)))

    def until(self, kind, **fields):
        give_up = time.monotonic() + PATIENCE  # heartbeats never stop
        while True:
            assert time.monotonic() < give_up, f"no {kind} came"
            message = self._check("send", json.loads(self._socket.recv(PATIENCE)))
            if message["type"] == kind and fields.items() <= message.items():
                return message

    def _check(self, action, message):
        schema = payloads(self._document, f"{self._channel}_{action}")[message["type"]]
        Draft7Validator({**schema, "components": self._document["components"]}).validate(message)
        self._seen.add((action, message["type"]))
        return message


def test_a_stranger_can_fetch_it(client):
    assert client.get("/api/v1/asyncapi/").json()["asyncapi"] == "3.0.0"


@pytest.mark.slow
def test_it_follows_the_specification(document):
    require(SPECIFICATION.exists(), "Run npm install")

    Draft7Validator(json.loads(SPECIFICATION.read_bytes())).validate(document)


def test_every_reference_leads_somewhere(document):
    references = re.findall(r'"\$ref":"([^"]+)"', socket_document().decode())

    assert len(references) > 100
    assert all(follow(document, reference) for reference in references)


def test_it_has_every_socket(document):
    addresses = [channel["address"][1:].format(table_id="a1") for channel in document["channels"].values()]

    assert [sum(bool(re.match(route, each)) for each in addresses) for route in SOCKETS if route] == [1, 1]


def test_it_has_every_type_of_message_that_the_source_writes_or_reads(document):
    written = r"""(?:"type": ?|\btype=|\btype: Literal\[|\.get\("type"\) [!=]= )"([a-z_]+)"|case "([a-z_]+)":"""
    files = [file for app in ("accounts", "tables", "tournaments") for file in (ROOT / app).rglob("*.py")]
    sources = [(file, file.read_text("utf-8")) for file in files]
    using_sockets = [text for file, text in sources if "sockets" in str(file.relative_to(ROOT)) or "tell(" in text]
    in_source = {"".join(match) for text in using_sockets for match in re.findall(written, text)}

    described = {kind for operation in document["operations"] for kind in payloads(document, operation)}
    assert in_source - {"call", "recheck"} == described  # those two go between processes


@pytest.mark.slow
def test_it_describes_a_real_message_of_every_kind(server, document):
    strict, seen = closed(document), set()
    host, friend, third = people = [server.register() for _ in range(3)]

    with ExitStack() as stack:

        def listen(person, channel, flag, **parameters):
            address = document["channels"][channel]["address"].format(**parameters)
            url = f"ws://127.0.0.1:{server.port}{address}?ticket={person.post('auth/ticket/')['ticket']}&{flag}"
            socket = stack.enter_context(connect(url, open_timeout=PATIENCE, max_queue=None))
            return Checked(socket, channel, strict, seen)

        hosts, friends = listen(host, "user", "page"), listen(friend, "user", "friends")
        friends.send(type="ping")
        hosts.until("heartbeat")
        friends.until("heartbeat")
        host.post("friends/requests/", user=friend.user["id"])
        friends.until("friend_request")
        friend.post("friends/requests/accept/", user=host.user["id"])
        room = host.post("friends/invitations/", user=friend.user["id"])["table"]
        friends.until("invitation")
        friend.http.post("friends/invitations/decline/", json={"table": room})
        hosts.until("invitation_declined")
        host.post(f"tables/{room}/ready/")
        hosts.until("room_waiting")

        table = listen(host, "table", "", table_id=room)
        commitment = table.until("snapshot")["fairness"]["next"]["commitment"]
        table.send(type="randomness", id="r", commitment=commitment, randomness=secrets.token_hex(32))
        table.until("ack", id="r", receipt="accepted")
        table.send(type="chat", id="c", preset="hello")
        table.until("chat")
        table.send(type="ping")
        table.until("heartbeat")
        host.post(f"tables/{room}/leave/")

        for person in people:
            person.post("match/", game="classic")
        rated = eventually(lambda: host.get("match/")["table"])
        friends.until("table_ready", table=rated)
        table = listen(host, "table", "page", table_id=rated)
        table.send(type="action", id="early", turn_id="0", action={"type": "pass"})
        table.until("error", id="early")
        table.send(type="next_hand", id="n", deal_number=1)
        table.until("ack", id="n")
        play_to_the_end(rated, host, friend, third)
        table.until("hand_rated")

    operations = document["operations"]
    assert seen == {(operations[name]["action"], kind) for name in operations for kind in payloads(document, name)}
