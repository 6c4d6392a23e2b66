"""The apps are blind to the game: a real server, given only a new line in its catalog, runs `high_card`."""

import json
import secrets
import subprocess
import sys
from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx
import pytest

from tests.support.servers import PASSWORD, Server, environment, eventually, play_to_the_end

DIZHU = [sys.executable, str(Path(__file__).with_name("dizhu.py"))]
FOR_TWO, FOR_SIX = {"game": "high_card"}, {"game": "high_card", "chairs": 6}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("third_game"), command=DIZHU) as running:
        yield running
        assert not {"Traceback", "WARNING", "ERROR"} & set(running.output.split())


@pytest.fixture(scope="module")
def people(server):
    return [server.register() for _ in range(3)]


@pytest.fixture(scope="module")
def club(people):
    made = people[0].post("clubs/", name="比大小")
    for person in people[1:]:
        person.post("clubs/join/", invite_code=made["invite_code"])
    return made["id"]


@pytest.fixture(scope="module")
def page(server, people):
    """The text of a page, as the club's owner sees it in English."""
    with httpx.Client(base_url=server.url, cookies={"django_language": "en"}, timeout=60) as browser:
        browser.get("/accounts/login/")
        login = {"username": people[0].user["username"], "password": PASSWORD}
        browser.post("/accounts/login/", data=login | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
        yield lambda path: browser.get(path).raise_for_status().text


def open_table(*players, **terms):
    table = players[0].post("tables/", **{"rules": FOR_TWO, "hands": 1, "clock": 600, **terms})["id"]
    for player in players:
        player.post(f"tables/{table}/join/")
        player.post(f"tables/{table}/ready/")
    return table


def receive(socket, kind):
    while (message := json.loads(socket.recv(30)))["type"] != kind:
        pass
    return message


def test_it_is_offered_and_described_wherever_games_are(people, page, club):
    offered = people[0].get("games/")["results"][-1]
    assert [setting["path"] for setting in offered["settings"]] == ["chairs", "stake", "landlord_stays"]
    assert [queue["seats"] for queue in people[0].get("match/queues/")["results"][-2:]] == [2, 6]
    assert {"HighCardView", "HighCardDare"} <= people[0].get("schema/")["components"]["schemas"].keys()
    for path in ("/", "/new/high_card/", offered["rules_url"], "/leaderboard/?game=high_card", f"/clubs/{club}/"):
        assert "High card" in page(path), path


def test_a_move_over_a_socket_is_judged_and_shown_to_each_seat_without_the_others_cards(people):
    table = open_table(*people[:2])
    with people[0].socket(table) as landlord, people[1].socket(table) as farmer:
        dealt = receive(farmer, "snapshot")
        move = {"type": "action", "id": "1", "turn_id": dealt["turn_id"]}
        farmer.send(json.dumps(move | {"action": {"type": "show", "cards": dealt["view"]["hand"][:1]}}))
        assert receive(farmer, "error")["code"] == "wrong_phase"
        assert receive(landlord, "snapshot")["view"]["turn"] == [0, 1]
        farmer.send(json.dumps(move | {"action": {"type": "dare", "boldly": True}}))
        seen = receive(landlord, "snapshot")
    assert (seen["turn_id"], seen["view"]["turn"]) == (dealt["turn_id"], [0])
    assert not any(f'"{card}"' in json.dumps(seen) for card in dealt["view"]["hand"])
    people[0].take_turn(table)
    verdict = people[0].post(f"tables/{table}/check/", action={"type": "show", "cards": seen["view"]["hand"]})
    assert (verdict["code"], verdict["message"]) == ("show_one_card", "Show one card")
    play_to_the_end(table, *people[:2])


def test_hands_against_bots_are_settled_recorded_and_replayed(server, people, page):
    player = people[0]
    table = player.post("tables/against-bots/", rules=FOR_SIX, hands=3, clock=600, bot_level="easy")["id"]
    totals = play_to_the_end(table, player)["totals"]
    records = player.get(f"tables/{table}/hands/")["results"]
    assert [record["deal"]["first"] for record in records] == [0, 1, 2]
    assert totals == [sum(record["scores"][seat] for record in records) for seat in range(6)]

    replay = player.get(f"tables/{table}/hands/2/replay/")
    own = [frame["move"]["text"] for frame in replay["frames"][1:] if frame["move"]["seat"] == 0]
    assert (own[0], replay["outcome"]["scores"]) == ("Dare: True", records[1]["scores"])
    assert player.http.post(f"tables/{table}/hands/2/review/").json()["code"] == "no_coach"
    assert "High card · 6" in page(f"/t/{table}/hands/")

    lines, command = "\n".join(map(json.dumps, records)), [*DIZHU, "replay", "--json", "-"]
    checked = subprocess.check_output(command, input=lines, text=True, env=environment(server.home))
    assert [json.loads(line)["scores"] for line in checked.splitlines()] == [record["scores"] for record in records]


def test_the_cautious_move_is_made_for_whoever_runs_out_of_time(people):
    table = open_table(*people[1:], clock=1)
    [record] = eventually(lambda: people[2].get(f"tables/{table}/hands/")["results"])
    assert record["actions"][:2] == [{"seat": seat, "type": "dare", "boldly": False} for seat in (0, 1)]


def test_a_quick_match_is_rated(server, page):
    pair = [server.register() for _ in range(2)]
    table = [player.post("match/", game="high_card") for player in pair][-1]["table"]
    hands = play_to_the_end(table, *pair)["hands"]
    eventually(lambda: pair[0].get("me/ratings/")["games"][-1]["rated_hands"] == hands)
    standing = pair[0].get("me/ratings/")["games"][-1]
    assert standing["statistics"] == {"dares": hands}
    assert "Dares" in page(f"/players/{pair[0].user['id']}/")


@pytest.mark.parametrize("event_format", ["swiss", "knockout", "duplicate"])
def test_a_tournament_runs_to_its_end(people, page, club, event_format):
    organiser, soon = people[0], (datetime.now(UTC) + timedelta(minutes=5)).isoformat()
    plan = {"club": club, "name": secrets.token_hex(4), "format": event_format, "rules": FOR_TWO, "rounds": 2}
    event = organiser.post("tournaments/", **plan, hands_per_round=1, clock=600, starts_at=soon, spares="bots")
    address = f"tournaments/{event['id']}/"
    for person in people:
        person.post(f"{address}check-in/")
    organiser.post(f"{address}start/", reason="都到了")

    def play_on():
        for person in people:
            for table in person.get("me/")["tables"]:
                person.take_turn(table)
        return organiser.get(address)["status"] == "finished"

    eventually(play_on, 180)
    end, points = organiser.get(address), Counter()
    for table in (table for played in end["pairings"] for table in played["tables"]):
        [record] = organiser.get(f"tables/{table}/hands/")["results"]
        points.update(
            {player["user"]: score for player, score in zip(record["players"], record["scores"], strict=True)}
        )
    del points[None]
    assert {line["user"]["id"]: line["points"] for line in end["standings"]} == dict(points)
    assert (len(points), len(end["pairings"]), end["pairings"][0]["stake"]) == (3, 2, 3)
    assert organiser.http.get(f"{address}export.xlsx").is_success
    for path in (f"/{address}", f"/clubs/{club}/tournaments/new/?game=high_card"):
        text = page(path)
        assert ("Chairs" in text, "Landlord stays" in text) == (True, False), "a tournament chooses who is first"
