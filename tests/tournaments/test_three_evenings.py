"""An online league on a real server: three evenings a week apart, a final, and two crashes. Nobody directs it."""

from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from icalendar import Calendar

from tests.support import ROOT
from tests.support.servers import Server, eventually
from tests.support.time_travel import Clock
from tests.tournaments.test_friday_night import Room, log_in, print_slips, records_of

FIRST = (datetime.now(UTC) + timedelta(days=1)).replace(microsecond=0)
EVENINGS = [FIRST + timedelta(weeks=week) for week in range(3)]


def points_in(records):
    points = Counter()
    for record in records:
        for player, score in zip(record["players"], record["scores"], strict=True):
            points[player["user"]] += score
    return points


@pytest.mark.slow
def test_the_league_finishes_unattended_with_standings_equal_to_a_recount(tmp_path):
    clock = Clock(tmp_path)
    with Server(tmp_path, command=clock.command, PYTHONPATH=str(ROOT)) as server:
        organiser = server.register()
        club = organiser.post("clubs/", name="周五牌友会")["id"]
        *regulars, busy, newcomer = players = [log_in(server, slip) for slip in print_slips(organiser, club)[:7]]
        terms = {"club": club, "name": "冬季联赛", "rules": {"game": "classic", "mode": "speed"}, "clock": 600}
        terms |= {"rounds": 3, "hands_per_round": 1, "final_stage": "table", "starts_at": FIRST.isoformat()}
        terms |= {"round_dates": [evening.isoformat() for evening in EVENINGS[1:]]}
        route = f"tournaments/{organiser.post('tournaments/', **terms)['id']}/"
        calendar = Calendar.from_ical(organiser.http.get(f"{route}calendar.ics").content)
        assert [event.start for event in calendar.events] == EVENINGS
        room = Room(players)

        def check_in(evening, *present):
            assert present[0].http.post(f"{route}check-in/").json()["code"] == "check_in_not_open"
            clock.set(evening - timedelta(minutes=20))
            eventually(lambda: organiser.get(route)["server_time"] > organiser.get(route)["check_in_opens_at"])
            for player in present:
                player.post(f"{route}check-in/")

        def reach(round_number):
            eventually(lambda: organiser.get(route)["round"] == round_number)
            return room.tables()

        def play_into_the_week(tables):
            room.play(tables)
            eventually(lambda: organiser.get(route)["next_round_at"])
            assert organiser.get(route)["entry_counts"]["checked_in"] == 0

        check_in(EVENINGS[0], *regulars, busy)
        clock.set(EVENINGS[0])
        play_into_the_week(reach(1))

        check_in(EVENINGS[1], *regulars, newcomer)
        server.kill()  # and it is still down when the round is due
        clock.set(EVENINGS[1] + timedelta(minutes=2))
        server.start()
        play_into_the_week(reach(2))

        check_in(EVENINGS[2], *players)
        clock.set(EVENINGS[2])
        tables = reach(3)
        room.play(tables, moves=3)
        server.kill()
        server.start()
        assert room.tables() == tables
        room.play(tables)
        ((final_table, finalists),) = reach(4).items()
        room.play({final_table: finalists})

        league = eventually(lambda: (shown := organiser.get(route))["status"] == "finished" and shown)
        before = points_in(records_of(organiser, {"pairings": league["pairings"][:3]}))
        in_final = points_in(organiser.get(f"tables/{final_table}/hands/")["results"])
        hands = {line["user"]["id"]: line["hands"] for line in organiser.get(f"{route}standings/")["results"]}
        assert "Traceback" not in server.output

    lines = {line["user"]["id"]: line for line in league["standings"]}
    top, rest = list(lines)[:3], list(lines)[3:]
    assert [len(played["tables"]) for played in league["pairings"]] == [2, 2, 2, 1]
    assert (set(top), len(rest)) == (set(finalists), 4)
    assert {user: line["qualifying_score"] for user, line in lines.items()} == {user: before[user] for user in lines}
    assert min(before[user] for user in top) >= max(before[user] for user in rest)
    assert [lines[user]["score"] for user in top] == sorted(in_final.values(), reverse=True)
    assert [lines[user]["score"] for user in rest] == sorted((before[user] for user in rest), reverse=True)
    assert 2 not in {hand["round"] for hand in hands[busy.user["id"]]}
    assert min(hand["round"] for hand in hands[newcomer.user["id"]]) == 2
