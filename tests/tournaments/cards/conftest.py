import pytest

from tests.tournaments.views.conftest import browse  # noqa: F401


class Hall:
    """An event with real cards, run through the API."""

    def __init__(self, night):
        self.night, self.id, self.organiser = night, night.id, night.organiser
        self.get, self.do, self.post = night.get, night.do, night.post

    def sheets(self, number=None):
        query = {"round": number} if number else {}
        return self.night.client().get(self.night.url("sheets"), query).json()["results"]

    def sheet(self, index=0):
        return self.sheets()[index]

    def body(self, sheet, *scores):
        return {"table": sheet["id"], "scores": by_user(sheet, *scores)}

    def record(self, sheet, *scores, **more):
        return self.do("results", **self.body(sheet, *scores), **more)

    def score_the_round(self):
        """Seat 0 wins at each table, and more at a later one."""
        for sheet in self.sheets():
            others = len(sheet["players"]) - 1
            self.record(sheet, others * sheet["number"], *[-sheet["number"]] * others)

    def hand_in(self, sheet, phone, seat, *scores, **more):
        body = {"phone": phone * 16, "user": sheet["players"][seat]["id"], **more}
        body |= {"scores": by_user(sheet, *scores)} if scores else {}
        return self.night._api_client().post(f"/api/v1/sheets/{sheet['key']}/", body)

    def refusal(self, route, user=None, /, **body):
        response = self.post(route, user, **body)
        return response.status_code, response.json().get("code")

    def log(self):
        return [line for line in self.get("log")["results"] if line["kind"] != "checked_in"]


def by_user(sheet, *scores):
    return {player["id"]: score for player, score in zip(sheet["players"], scores, strict=True)}


@pytest.fixture
def plan_hall(plan_night):
    def plan(players, **terms):
        night = plan_night(players, **{"venue": "cards", "rules": {"game": "classic"}, "hands_per_round": 3, **terms})
        night.check_in_everybody()
        return Hall(night)

    return plan


@pytest.fixture
def start_hall(plan_hall):
    def start(players, **terms):
        hall = plan_hall(players, **terms)
        hall.do("start")
        return hall

    return start
