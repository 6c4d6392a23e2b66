"""An organiser does things at random, and the event must always agree with a tally kept on paper."""

import random
from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.tournaments.cards.conftest import by_user

PLANS = [
    {"final_stage": "table", "carry_scores": True, "weekly": True},
    {"final_stage": "knockout", "time_limit": 20, "rules": {"game": "chuxiong"}},
    {"format": "knockout", "max_players": 14},
]
PAGES = ("", "cards/", "seating/", "cards/print/", "standings/", "results/", "teams/", "export.xlsx", "calendar.ics")


class Secretary:
    """Knows only the API. Any request may be refused, but none may fail."""

    def __init__(self, hall, seed):
        self.hall, self.luck = hall, random.Random(seed)
        self.people = [str(player.pk) for player in hall.night.players]
        self.paper, self.penalties = {}, Counter()  # each table's round and scores, by its id

    def ask(self, route, **body):
        response = self.hall.post(route, **body)
        assert response.status_code < 500
        return response.json() if response.status_code < 300 else None

    def somebody(self):
        return self.luck.choice(self.people)

    def score(self, sheet, number):
        scores = [self.luck.randint(-9, 9) for _ in sheet["players"][1:]]
        scores = by_user(sheet, -sum(scores), *scores)
        assert self.ask("results", table=sheet["id"], scores=scores)
        self.paper[sheet["id"]] = number, scores

    def go_on(self, event):
        if not event["round"]:
            return self.ask("start")
        for sheet in self.hall.sheets():
            if sheet["id"] not in self.paper:
                self.score(sheet, event["round"])
        return self.ask("next-round")

    def correct(self, event):
        if event["round"]:
            number = self.luck.randint(1, event["round"])
            self.score(self.luck.choice(self.hall.sheets(number)), number)

    def clear(self, event):
        if event["round"] and self.ask("clear-result", table=(table := self.luck.choice(self.hall.sheets())["id"])):
            self.paper.pop(table, None)

    def penalise(self, event):
        if event["round"] <= event["rounds"] and self.ask(
            "correct-score", user=(user := self.somebody()), amount=-2, reason="迟到"
        ):
            self.penalties[user] -= 2

    def add_walk_in(self, _event):
        if entry := self.ask("walk-ins", name=f"路人{len(self.people)}"):
            self.people.append(entry["user"]["id"])

    def do_something_else(self, event):
        date = timezone.now() + timedelta(days=self.luck.randint(1, 30))
        team = {"name": f"{self.luck.randrange(999)}队", "users": self.luck.sample(self.people, 3), "move": True}
        route, body = self.luck.choice(
            [
                ("undo-round", {}),
                ("undo-round", {}),
                ("swap", {"one": self.somebody(), "other": self.somebody()}),
                ("swap", {"one": self.people[-1], "other": self.somebody()}),
                ("withdraw-player", {"user": self.somebody(), "reason": "有事"}),
                ("enter-players", {"users": [self.somebody()]}),
                ("add-round", {}),
                ("end-early", {"play_final": self.luck.random() < 0.8}),
                ("move-round", {"round": event["round"] + self.luck.randint(1, 2), "starts_at": date.isoformat()}),
                ("resume" if event["paused"] else "pause", {"reason": "吃饭"}),
                ("resume", {"reason": "吃完了"}),
                ("add-time", {"seconds": 60, "reason": "慢"}),
                ("settings", {"place": "食堂", "this_week_only": True}),
                ("teams", team),
                ("teams/scoring", {"best": self.luck.choice([None, 1, 2])}),
                ("apart", {"users": self.luck.sample(self.people, 2)}),
                ("publish", {}),
            ]
        )
        self.ask(route, **body)

    def act(self, event):
        actions = [self.go_on, self.correct, self.clear, self.penalise, self.add_walk_in, self.do_something_else]
        self.luck.choices(actions, [3, 1, 1, 1, 1, 10])[0](event)

    def check(self, event):
        qualifying, final = Counter(self.penalties), Counter()
        for number, scores in self.paper.values():
            (qualifying if number <= event["rounds"] else final).update(scores)
        played = {user for _number, scores in self.paper.values() for user in scores}
        standings = {line["user"]["id"]: line for line in event["standings"]}
        assert played <= standings.keys()
        expected = {user: qualifying[user] for user in standings}
        if event["round"] > event["rounds"]:
            finalists = self.placed(event["rounds"] + 1)
            assert set(list(standings)[: len(finalists)]) == finalists
            expected |= {user: final[user] + qualifying[user] * event["carry_scores"] for user in finalists}
        assert {user: line["score"] for user, line in standings.items()} == expected
        for team in event["team_standings"]:
            members = [member["user"] for member in team["members"]]
            scores = [qualifying[user] for user in members if user in standings and standings[user]["played"]]
            assert team["score"] == sum(sorted(scores, reverse=True)[: event["team_best"]])

    def placed(self, number):
        seating = self.hall.get(f"rounds/{number}")
        seated = [seat["user"] for table in seating["tables"] for seat in table["seats"]]
        return {*seated, *(user["id"] for user in seating["byes"])}


@pytest.mark.parametrize("seed", range(len(PLANS)))
def test_the_standings_always_agree_with_the_paper(plan_hall, browse, seed):
    hall = plan_hall(11 + seed, rounds=2, **PLANS[seed])
    secretary, client, event = Secretary(hall, seed), browse(hall.organiser), hall.get()
    for _ in range(25):
        secretary.act(event)
        secretary.check(event := hall.get())
        if event["status"] == "finished":
            break
    for route in PAGES:
        assert client.get(f"/tournaments/{hall.id}/{route}").status_code in (200, 302)
    assert all(line["text"] for line in hall.log())
