import json
import resource
import sys

import httpx
import pytest

from tests.support.commands import dizhu
from tests.support.servers import PLAIN_HTTP, Server, eventually, play_to_the_end

ROOM = 100_000  # bytes in any one file: enough for the server's log, but not for its database


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process")
def test_a_full_disk_is_named_everywhere_and_play_goes_on_when_there_is_room(tmp_path):
    with Server(tmp_path) as server:
        player = server.register()
        table = player.post("tables/against-bots/", rules={"game": "classic"}, hands=1, clock=600)["id"]
        snapshot = eventually(lambda: (now := player.get(f"tables/{table}/"))["view"]["turn"] == [now["seat"]] and now)
        move = {"id": "1", "turn_id": snapshot["turn_id"], "action": player.get(f"tables/{table}/hints/")["actions"][0]}

        def health():
            response = httpx.get(f"{server.url}/healthz", **PLAIN_HTTP)
            return response.status_code, response.json()["status"]

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (ROOM, resource.RLIM_INFINITY))
        eventually(
            lambda: "job pulse failed, and will be tried again: OperationalError (the disk is full)" in server.output
        )
        assert health() == (503, "disk_full")
        refusal = player.http.post(f"tables/{table}/actions/", json=move)
        assert (refusal.status_code, refusal.json()["code"]) == (503, "disk_full")
        assert "磁盘已满" in refusal.json()["message"]
        with player.socket(table) as socket:
            socket.send(json.dumps({"type": "action", **move}))
            assert next(each for each in map(json.loads, socket) if each["type"] == "error")["code"] == "disk_full"
        _status, [finding] = dizhu(server.home, "doctor", "--wait", "0")
        assert finding.startswith("The server is running but saves nothing. Its disk")
        assert table not in server.output

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
        assert sum(play_to_the_end(table, player)["totals"]) == 0
        eventually(lambda: health() == (200, "ok"))
