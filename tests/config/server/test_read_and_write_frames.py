"""Our short cuts for WebSocket frames agree with another library's, and a silent client is dropped."""

import socket
from contextlib import suppress

import pytest
from websockets.frames import Frame, Opcode

from config.server import sockets
from tests.support.servers import PATIENCE, Server


def from_client(payload, opcode=Opcode.TEXT, **options):
    return Frame(opcode, payload, **options).serialize(mask=True)


@pytest.mark.parametrize("size", [0, 1, 5, 125, 126, 127, 65_535, 65_536])
def test_text_of_any_size_is_framed_and_unmasked(size):
    text = ("斗地主".encode() * size)[:size]
    assert sockets._text_frame(text) == Frame(Opcode.TEXT, text).serialize(mask=False)
    assert sockets._payload_of(from_client(text)) == (text if size < 65_536 else None)


@pytest.mark.parametrize("text", [b"{}", b"{}" * 100])
def test_anything_but_one_whole_frame_is_left_to_autobahn(text):
    whole = from_client(text)
    unusual = [whole[:end] for end in range(len(whole))]
    unusual += [whole + b"\x81", whole * 2, from_client(text, fin=False), from_client(text, Opcode.BINARY)]
    unusual.append(Frame(Opcode.TEXT, text).serialize(mask=False))
    assert set(map(sockets._payload_of, unusual)) == {None}


@pytest.mark.slow
def test_a_client_that_answers_no_ping_is_dropped_and_one_that_does_is_kept(tmp_path):
    with Server(tmp_path) as server:
        player = server.register()
        with player.own_socket() as alive, socket.create_connection(("127.0.0.1", server.port), PATIENCE) as dead:
            head = ["GET /ws/v1/me/ HTTP/1.1", "Host: 127.0.0.1", "Upgrade: websocket", "Connection: Upgrade"]
            head += ["Sec-WebSocket-Version: 13", f"Sec-WebSocket-Key: {'A' * 22}=="]
            dead.sendall(
                "\r\n".join([*head, f"Authorization: {player.http.headers['Authorization']}\r\n\r\n"]).encode()
            )
            received = b""
            with suppress(ConnectionResetError):
                while data := dead.recv(4096):
                    received += data

            assert received.startswith(b"HTTP/1.1 101")
            assert received.count(Frame(Opcode.PING, b"").serialize(mask=False)) == 1
            assert alive.ping().wait(PATIENCE)
