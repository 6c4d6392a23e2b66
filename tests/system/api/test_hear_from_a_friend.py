from websockets.sync.client import connect

from tests.system.api.test_be_called_to_a_table import HEARTBEAT, call_to, hear, next_call, own_socket, start_a_game


def test_only_a_socket_that_asks_for_them_gets_requests_and_invitations(server):
    host, pal = server.register(), server.register()
    url, headers = (
        f"ws://127.0.0.1:{server.port}/ws/v1/me/?friends",
        {"Authorization": pal.http.headers["Authorization"]},
    )
    with connect(url, additional_headers=headers) as socket, own_socket(server, pal) as plain:
        assert hear(socket) == hear(plain) == HEARTBEAT
        host.post("friends/requests/", user=pal.user["id"])
        request = next_call(socket)
        assert (request["type"], request["user"]["id"]) == ("friend_request", host.user["id"])

        pal.post("friends/requests/accept/", user=host.user["id"])
        assert [friend["status"] for friend in host.get("friends/")["results"]] == ["online"]
        table_id = host.post("friends/invitations/", user=pal.user["id"])["table"]
        assert next_call(socket) == {"type": "invitation", "user": request["user"], "table": table_id}

        game = start_a_game(pal)
        assert next_call(plain) == next_call(socket) == call_to(game)
