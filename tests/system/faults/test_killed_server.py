import sqlite3
from contextlib import closing

import pytest

from tests.support.servers import Server, eventually, play_to_the_end

pytestmark = pytest.mark.slow

PULSE = "SELECT at FROM tables_pulse"


def query(server, statement):
    with closing(sqlite3.connect(server.home / "dizhu.sqlite3", timeout=60)) as database:
        return database.execute(statement).fetchall()


def test_after_kill_9_in_mid_hand_the_server_carries_on_with_every_acknowledged_move(tmp_path):
    with Server(tmp_path) as server:
        people = [server.register() for _ in range(3)]
        table = people[0].post("tables/", rules={"game": "classic"}, hands=2, clock=600)["id"]
        for person in people:
            person.post(f"tables/{table}/join/")
            person.post(f"tables/{table}/ready/")
        with_bots = people[0].post("tables/", rules={"game": "classic"}, hands=3, bots=2)["id"]
        people[0].post(f"tables/{with_bots}/ready/")

        acknowledged = []
        while len(acknowledged) < 12 or people[0].get(f"tables/{table}/")["view"]["phase"] != "play":
            acknowledged += [(person, sent) for person in people if (sent := person.take_turn(table))]
        before = [person.get(f"tables/{table}/") for person in people]
        people[0].post(f"tables/{with_bots}/auto-play/", on=True)  # so that tasks are in flight
        server.kill()
        last_pulse = query(server, PULSE)
        server.start()
        eventually(lambda: query(server, PULSE) != last_pulse)  # until then, giving time back may change the version

        after = [person.get(f"tables/{table}/") for person in people]
        assert [(s["view"], s["turn_id"]) for s in after] == [(s["view"], s["turn_id"]) for s in before]
        for person, sent in acknowledged:
            assert person.post(f"tables/{table}/actions/", **sent)["version"] == after[0]["version"]

        play_to_the_end(table, *people)
        logged = [
            action for record in people[0].get(f"tables/{table}/hands/")["results"] for action in record["actions"]
        ]
        assert logged[: len(acknowledged)] == [{"seat": people.index(p), **sent["action"]} for p, sent in acknowledged]
        eventually(lambda: people[0].get(f"tables/{with_bots}/")["status"] == "finished")
        assert "Traceback" not in server.output

    assert query(server, "SELECT COUNT(*), SUM(amount) FROM tables_ledgerentry GROUP BY hand_id") == [(3, 0)] * 5
