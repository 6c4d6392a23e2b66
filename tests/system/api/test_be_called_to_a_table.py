import json
from datetime import UTC, datetime, timedelta

import pytest
from channels.layers import get_channel_layer
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tables.live.table import current
from tables.sockets import calls

HEARTBEAT = {"type": "heartbeat"}


def own_socket(server, client=None):
    headers = {"Authorization": client.http.headers["Authorization"]} if client else {}
    return connect(f"ws://127.0.0.1:{server.port}/ws/v1/me/", additional_headers=headers)


def hear(socket):
    return json.loads(socket.recv(60))


def next_call(socket):
    while (message := hear(socket)) == HEARTBEAT:
        pass
    return message


def call_to(table_id, event=None):
    return {"type": "table_ready", "table": table_id, "event": event}


def start_a_game(client):
    return client.post("tables/against-bots/", rules={"game": "classic"}, clock=600)["id"]


def test_a_room_that_starts_calls_its_players_on_each_of_their_devices(server):
    host, friend = server.register(), server.register()
    table_id = host.post("tables/", rules={"game": "classic"}, bots=1)["id"]
    friend.post(f"tables/{table_id}/join/")
    friend.post(f"tables/{table_id}/ready/")
    with own_socket(server, friend) as phone, own_socket(server, friend) as tablet:
        assert hear(phone) == hear(tablet) == HEARTBEAT  # and no call, while the room waits
        host.post(f"tables/{table_id}/ready/")

        assert next_call(phone) == next_call(tablet) == call_to(table_id)


def test_a_table_in_play_calls_on_connecting_and_only_once(server):
    player = server.register()
    first = start_a_game(player)
    with own_socket(server, player) as socket:
        assert [hear(socket), hear(socket)] == [call_to(first), HEARTBEAT]
        player.post(f"tables/{first}/auto-play/", on=True)
        second = start_a_game(player)

        assert next_call(socket) == call_to(second)


def test_a_tables_page_hears_of_other_tables_on_the_tables_socket(server):
    player = server.register()
    here = start_a_game(player)
    url = f"ws://127.0.0.1:{server.port}/ws/v1/tables/{here}/?page"
    with connect(url, additional_headers={"Authorization": player.http.headers["Authorization"]}) as socket:
        socket.send('{"type": "ping"}')
        messages = map(json.loads, socket)
        next(message for message in messages if message["type"] == "heartbeat")
        elsewhere = start_a_game(player)

        assert next(message for message in messages if message["type"] == "table_ready") == call_to(elsewhere)


def test_nobody_is_called_to_a_table_that_they_left_or_only_watch(server):
    player, spectator = server.register(), server.register()
    table_id = start_a_game(player)
    spectator.get(f"tables/{table_id}/")
    player.post(f"tables/{table_id}/leave/")

    for person in (player, spectator):
        with own_socket(server, person) as socket:
            assert hear(socket) == HEARTBEAT


def test_a_tournament_calls_its_players_by_name(server):
    organiser = server.register()
    club = organiser.post("clubs/", name="周五牌友会")["id"]
    starts_at = (datetime.now(UTC) + timedelta(minutes=10)).isoformat()
    plan = {"name": "周五夜场", "rules": {"game": "classic"}, "spares": "bots", "min_players": 1, "clock": 600}
    path = f"tournaments/{organiser.post('tournaments/', club=club, starts_at=starts_at, **plan)['id']}/"
    organiser.post(f"{path}check-in/")
    with own_socket(server, organiser) as socket:
        assert hear(socket) == HEARTBEAT
        organiser.post(f"{path}start/", reason="人齐了")

        assert next_call(socket) == call_to(organiser.get(path)["table"], {"name": "周五夜场", "url": f"/{path}"})


@pytest.mark.parametrize(("sent", "code"), [("{", "malformed_json"), ("[]", "unknown_message")])
def test_nonsense_gets_an_error_and_a_ping_still_gets_a_heartbeat(server, sent, code):
    with own_socket(server, server.register()) as socket:
        socket.send(sent)
        assert next_call(socket)["code"] == code
        socket.send('{"type": "ping"}')
        assert hear(socket) == HEARTBEAT


def test_a_stranger_is_refused(server):
    with pytest.raises(InvalidStatus, match="403"):
        own_socket(server)


def test_logging_out_closes_the_socket(server):
    player = server.register()
    with own_socket(server, player) as socket:
        player.http.post("auth/logout/")
        with pytest.raises(ConnectionClosed):  # noqa: PT012
            while True:
                hear(socket)


@pytest.mark.slow
def test_heartbeats_come_unasked(server):
    with own_socket(server, server.register()) as socket:
        assert [hear(socket), hear(socket)] == [HEARTBEAT, HEARTBEAT]


def test_a_move_calls_nobody(party, monkeypatch):
    table, sent = party(), []
    monkeypatch.setattr(
        get_channel_layer(), "group_send_now", lambda _group, event: sent.extend(event.get("users", []))
    )
    calls.call_players(current(table.id))
    assert len(sent) == 3

    table.play_hand()

    assert len(sent) == 3
