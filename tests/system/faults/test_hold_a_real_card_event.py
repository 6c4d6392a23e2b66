"""Sixty people in ten teams play with real cards, through to a final, while the server is killed in both stages."""

import secrets
from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random

import httpx
import pytest

from tests.support.servers import PLAIN_HTTP, Server

TEAMS = [f"第{number}车间" for number in "一二三四五六七八九十"]
ROSTER = "姓名\t部门\n" + "\n".join(
    f"{surname}{given}\t{team}"
    for team, surname in zip(TEAMS, "赵钱孙李周吴郑王冯陈", strict=True)
    for given in "伟芳娜静磊敏"
)


def play_hands(random):
    """Returns three hands as a table would tell them, and their totals as it would add them up on paper."""
    hands, totals = [], [0, 0, 0]
    for _ in range(3):
        landlord, bid, bombs, won = (
            random.randrange(3),
            random.randint(1, 3),
            random.randrange(3),
            random.random() < 0.5,
        )
        hands.append({"landlord": landlord, "bid": bid, "bombs": bombs, "winner": "landlord" if won else "farmers"})
        for seat in range(3):
            totals[seat] += bid * 2**bombs * (2 if seat == landlord else -1) * (1 if won else -1)
    return hands, totals


def hand_in(server, sheet, seat, **entry):
    body = {"phone": secrets.token_hex(8), "user": sheet["players"][seat]["id"], **entry}
    response = httpx.post(f"{server.url}/api/v1/sheets/{sheet['key']}/", json=body, **PLAIN_HTTP)
    assert response.is_success, response.text
    return response.json()["state"]


def play_round(server, organiser, event, random, *, restart):
    """Half of the tables scan their sheets, and the desk enters the rest. Returns the scores and who sat together."""
    sheets, scores, to_confirm = organiser.get(f"{event}sheets/")["results"], {}, []
    for sheet in sheets:
        hands, totals = play_hands(random)
        totals = {player["id"]: total for player, total in zip(sheet["players"], totals, strict=True)}
        scores |= totals
        if sheet["number"] % 2:
            assert hand_in(server, sheet, 0, hands=hands) == "unconfirmed"
            to_confirm.append((sheet, totals))
        else:
            organiser.post(f"{event}results/", table=sheet["id"], scores=totals)
    if restart:
        server.kill()
        server.start()
    for sheet, totals in to_confirm:
        assert hand_in(server, sheet, 1, scores=totals) == "done"
    organiser.post(f"{event}next-round/")
    return scores, [[player["id"] for player in sheet["players"]] for sheet in sheets]


@pytest.mark.slow
def test_sixty_people_in_ten_teams_reach_the_standings_that_their_sheets_add_up_to(tmp_path):
    with Server(tmp_path) as server:
        organiser, random, totals = server.register(), Random(18), Counter()
        club = organiser.post("clubs/", name="工会")["id"]
        rows = organiser.post(f"clubs/{club}/roster/import/", text=ROSTER)["rows"]
        team_of = {row["user"]: TEAMS[index // 6] for index, row in enumerate(rows)}
        plan = {"venue": "cards", "rules": {"game": "classic"}, "rounds": 3, "final_stage": "table"}
        tomorrow = (datetime.now(UTC) + timedelta(days=1)).isoformat()
        created = organiser.post("tournaments/", club=club, name="职工赛", starts_at=tomorrow, **plan)
        event = f"tournaments/{created['id']}/"
        organiser.post(f"{event}teams/roster/")
        organiser.post(f"{event}start/")

        for number in (1, 2, 3):
            scores, tables = play_round(server, organiser, event, random, restart=number == 2)
            assert [len({team_of[user] for user in table}) for table in tables] == [3] * 20
            totals.update(scores)
        final_scores, (finalists,) = play_round(server, organiser, event, random, restart=True)
        result = organiser.get(event)

    ranked = [line["user"]["id"] for line in result["standings"]]
    assert (result["status"], len(ranked)) == ("finished", 60)
    assert sorted(totals[user] for user in finalists) == sorted(totals.values())[-3:]
    assert [final_scores[user] for user in ranked[:3]] == sorted(final_scores.values(), reverse=True)
    assert [line["score"] for line in result["standings"][3:]] == [totals[user] for user in ranked[3:]]
    assert {line["name"]: line["score"] for line in result["team_standings"]} == {
        team: sum(score for user, score in totals.items() if team_of[user] == team) for team in TEAMS
    }
