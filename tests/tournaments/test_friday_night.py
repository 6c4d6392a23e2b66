"""Forty names from Excel, a real server, and all that can go wrong in one night."""

import secrets
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from http import HTTPStatus

import httpx
import pytest

from tests.support.servers import Client, Server, eventually

NAMES = [family + given for family in "赵钱孙李周吴郑王" for given in ("建国", "秀英", "志强", "玉兰", "喆")]
ROUNDS = 3
HANDS = 1


def print_slips(organiser, club):
    roster = "序号,姓名\r\n" + "".join(f"{number},{name}\r\n" for number, name in enumerate(NAMES, 1))
    imported = organiser.http.post(f"clubs/{club}/roster/import/", files={"file": ("名单.csv", roster.encode("gbk"))})
    assert [row["name"] for row in imported.json()["rows"]] == NAMES
    return organiser.post(f"clubs/{club}/roster/slips/")["slips"]


def log_in(server, slip):
    redeemed = httpx.post(f"{server.url}/api/v1/clubs/slips/redeem/", json={"code": slip["code"]}, timeout=60)
    assert redeemed.is_success, redeemed.text
    return Client(server, redeemed.json())


def move_twice(player, table_id, snapshot):
    """Returns the request, and the table after it."""
    action = player.get(f"tables/{table_id}/hints/")["actions"][0]
    request = {"id": secrets.token_hex(8), "turn_id": snapshot["turn_id"], "action": action}
    first, second = (player.http.post(f"tables/{table_id}/actions/", json=request) for _ in range(2))
    assert first.status_code == second.status_code == HTTPStatus.OK, (first.text, second.text)
    return request, second.json()


class Room:
    """The phones in the room. Each finds its table through `me/`."""

    def __init__(self, players):
        self.players, self.sent = list(players), []

    def tables(self):
        tables = {}
        for player in self.players:
            for table_id in player.get("me/")["tables"]:
                tables.setdefault(table_id, {})[player.user["id"]] = player
        return tables

    def play(self, tables, moves=None):
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda table_id: self._play_table(table_id, tables[table_id], moves), tables))

    def _play_table(self, table_id, phones, moves):
        def look():
            snapshot = next(iter(phones.values())).get(f"tables/{table_id}/")
            return snapshot if snapshot["status"] == "finished" or snapshot["view"]["turn"] else None

        snapshot, made = eventually(look), 0
        while snapshot["status"] != "finished" and made != moves:
            player = phones[snapshot["seats"][snapshot["view"]["turn"][0]]["user"]]
            request, snapshot = move_twice(player, table_id, snapshot)
            self.sent.append((player, table_id, request))
            made += 1
            if not snapshot["view"]["turn"]:
                snapshot = eventually(look)


def records_of(organiser, tournament):
    tables = [table for played in tournament["pairings"] for table in played["tables"]]
    return [record for table in tables for record in organiser.get(f"tables/{table}/hands/")["results"]]


@pytest.mark.slow
def test_the_night_finishes_unattended_with_standings_equal_to_a_recount(tmp_path):
    with Server(tmp_path) as server:
        organiser = server.register()
        club = organiser.post("clubs/", name="周五牌友会")["id"]
        slips = print_slips(organiser, club)
        room = Room(log_in(server, slip) for slip in slips[:37])
        terms = {"club": club, "name": "周五夜场", "format": "swiss", "rules": {"game": "classic", "mode": "speed"}}
        terms |= {"rounds": ROUNDS, "hands_per_round": HANDS, "clock": 600}
        starts_at = datetime.now(UTC) + timedelta(minutes=20)
        route = f"tournaments/{organiser.post('tournaments/', starts_at=starts_at.isoformat(), **terms)['id']}/"
        for player in room.players:
            player.post(f"{route}register/")
            player.post(f"{route}check-in/")
        organiser.post(f"{route}settings/", starts_at=(datetime.now(UTC) + timedelta(seconds=3)).isoformat())

        def reach(round_number):
            eventually(lambda: organiser.get(route)["round"] == round_number, 300)
            return room.tables()

        tables = reach(1)
        assert len(tables) == 12
        room.players.append(late := log_in(server, slips[37]))
        late.post(f"{route}check-in/")
        room.play(tables, moves=1)
        deserted, walkers = tables.popitem()
        for walker in walkers.values():
            walker.post(f"tables/{deserted}/leave/")
            room.players.remove(walker)
        walkers_moves = len([sent for sent in room.sent if sent[1] == deserted])
        room.play(tables)

        tables = reach(2)
        room.play(tables, moves=5)
        server.kill()
        server.start()
        for player, table_id, request in room.sent[-20:]:
            player.post(f"tables/{table_id}/actions/", **request)
        assert room.tables() == tables
        room.play(tables)
        room.play(reach(3))

        tournament = eventually(lambda: (shown := organiser.get(route))["status"] == "finished" and shown)
        records = records_of(organiser, tournament)
        hands = {line["user"]["id"]: line["hands"] for line in organiser.get(f"{route}standings/")["results"]}
        assert "Traceback" not in server.output

    assert [len(played["tables"]) for played in tournament["pairings"]] == [12, 11, 11]
    assert sum(record["counts"] for record in records) == 34 * HANDS
    recount = Counter()
    for record in records:
        for player, score in zip(record["players"], record["scores"], strict=True):
            recount[player["user"]] += score
    standings = {line["user"]["id"]: line for line in tournament["standings"]}
    assert {user: line["score"] for user, line in standings.items()} == {user: recount[user] for user in standings}
    assert (len(standings), sum(line["score"] for line in standings.values())) == (38, 0)
    assert Counter(line["byes"] for line in standings.values()) == {0: 33, 1: 5}
    assert {user for user, line in standings.items() if line["status"] == "dropped"} == set(walkers)
    assert {hand["round"] for user in walkers for hand in hands[user]} == {1}
    assert {hand["round"] for hand in hands[late.user["id"]]} in ({2, 3}, {2}, {3})
    by_people = [record for record in records if record["players"][0]["user"] not in walkers]
    assert sum(len(record["actions"]) for record in by_people) == len(room.sent) - walkers_moves
