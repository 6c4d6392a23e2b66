"""A real server, whose players all lose their connection in the first round."""

from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.servers import Server, eventually


@pytest.mark.slow
def test_the_event_waits_for_its_players_and_goes_on_when_their_sockets_are_back(tmp_path):
    with Server(tmp_path) as server, ExitStack() as sockets:
        organiser, *players = (server.register() for _ in range(7))
        club = organiser.post("clubs/", name="周五牌友会", admission="open")["id"]
        starts_at = (datetime.now(UTC) + timedelta(minutes=5)).isoformat()
        terms = {"club": club, "name": "周五夜场", "rules": {"game": "chuxiong"}, "clock": 8, "starts_at": starts_at}
        route = f"tournaments/{organiser.post('tournaments/', **terms)['id']}/"
        for player in players:
            player.post(f"clubs/{club}/join/")
            player.post(f"{route}check-in/")
        organiser.post(f"{route}start/", reason="人齐了")
        tables = [player.get(route)["table"] for player in players]

        eventually(lambda: organiser.get(route)["waiting_for_players"])
        seats = [seat for table in organiser.get(f"{route}overview/")["results"] for seat in table["seats"]]
        assert not any(seat["auto_play"] for seat in seats)

        for player, table in zip(players, tables, strict=True):
            sockets.enter_context(player.socket(table))
        tournament = eventually(lambda: not (shown := organiser.get(route))["paused"] and shown)
        assert (tournament["round"], tournament["entry_counts"]["checked_in"]) == (1, 6)
        assert "Traceback" not in server.output
