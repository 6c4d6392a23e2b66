import re

import pytest

from tests.tournaments.cards.conftest import by_user

WON = {"landlord": 0, "winner": "landlord", "bid": 2}


@pytest.mark.parametrize("rules", [{"game": "classic"}, {"game": "chuxiong", "players": 4}], ids=["classic", "four"])
@pytest.mark.parametrize("format_name", ["swiss", "knockout"])
def test_a_client_that_knows_only_the_contract_runs_a_whole_event(plan_night, rules, format_name):
    night = plan_night(venue="cards", rules=rules, format=format_name)
    roster = "\n".join(f"{surname}小明" for surname in "赵钱孙李周吴郑王冯")
    imported = night.client().post(f"/api/v1/clubs/{night.club.pk}/roster/import/", {"text": roster}).json()
    expected = {row["user"]: 0 for row in imported["rows"]}
    for user in expected:
        night.rule("check-in-player", user=user)

    night.rule("start")
    for number in (1, 2):
        for index, table in enumerate(night.get(f"rounds/{number}")["tables"], 1):
            winner, *losers = (seat["user"] for seat in table["seats"])
            scores = {winner: index * len(losers), **dict.fromkeys(losers, -index)}
            night.do("results", table=table["id"], scores=scores)
            expected |= {user: expected[user] + score for user, score in scores.items()}
        night.do("next-round")

    assert (night.get()["status"], night.get()["final"]) == ("finished", True)
    assert night.scores() == expected


def test_bad_results_are_refused_and_change_nothing(start_hall):
    hall = start_hall(6)
    first, second = hall.sheets()
    good = hall.body(first, 2, -1, -1)
    refusals = [
        hall.refusal("results", **hall.body(first, 2, 1, -1)),
        hall.refusal("results", **hall.body(first, 10**9, -(10**9), 0)),
        hall.refusal("results", **hall.body(first, 0.5, -0.5, 0)),
        hall.refusal("results", **good | {"table": second["id"]}),
        hall.refusal("results", **good | {"scores": {}}),
        hall.refusal("results", table=first["id"]),
        hall.refusal("results", **good | {"table": "nothing"}),
        hall.refusal("results", hall.night.players[0], **good),
        hall.refusal("next-round"),
    ]

    assert refusals == [
        (400, "scores_not_zero"),
        (400, "score_too_large"),
        (400, "invalid_input"),
        (400, "wrong_players"),
        (400, "wrong_players"),
        (400, "invalid_input"),
        (404, "no_such_table"),
        (403, "not_club_staff"),
        (409, "round_in_play"),
    ]
    assert [sheet["state"] for sheet in hall.sheets()] == ["missing", "missing"]


def test_an_online_tournament_takes_no_results(start_night):
    assert start_night(3).refusal("results", table="any", scores={}) == "not_real_cards"


def test_the_same_result_again_changes_nothing(start_hall):
    hall = start_hall(3)
    first = hall.record(hall.sheet(), 0, 0, 0)
    log = hall.log()

    assert hall.record(first, 0, 0, 0) == first
    assert (first["state"], hall.log()) == ("done", log)


def test_a_correction_after_the_end_changes_the_standings_and_the_log_shows_both(start_hall):
    hall = start_hall(3, rounds=1)
    sheet = hall.record(hall.sheet(), 6, -3, -3)
    hall.do("next-round")

    hall.record(sheet, -4, 2, 2, reason="记反了")

    assert hall.night.scores() == by_user(sheet, -4, 2, 2)
    line = hall.log()[-1]
    assert (line["kind"], line["table"], line["reason"]) == ("result_corrected", sheet["id"], "记反了")
    assert re.search(r"\+6 .*\+2", line["text"])


def test_a_second_desk_cannot_overwrite_a_result_that_it_has_not_seen(start_hall):
    hall = start_hall(3)
    sheet = hall.record(hall.sheet(), 6, -3, -3, replaces=None)

    assert hall.refusal("results", **hall.body(sheet, 4, -2, -2), replaces=None) == (409, "result_changed")
    assert hall.refusal("clear-result", table=sheet["id"], replaces=None) == (409, "result_changed")
    assert hall.record(sheet, 4, -2, -2, replaces=sheet["scores"])["scores"] == by_user(sheet, 4, -2, -2)


def test_hands_are_scored_at_the_rounds_own_stake(start_hall):
    hall = start_hall(6, format="knockout")
    hall.score_the_round()
    hall.do("next-round")
    sheet = hall.sheet()

    sheet = hall.do(
        "results", table=sheet["id"], hands=[WON | {"bombs": 1}, WON | {"landlord": 1, "winner": "farmers"}]
    )

    assert [hand["scores"] for hand in sheet["hands"]] == [by_user(sheet, 16, -8, -8), by_user(sheet, 4, -8, 4)]
    assert (sheet["stake"], sheet["scores"]) == (2, by_user(sheet, 20, -16, -4))


def test_a_bad_hand_names_its_question(start_hall):
    hall = start_hall(3)
    table = hall.sheet()["id"]

    assert hall.post("results", table=table, hands=[WON | {"bid": 4}]).json()["fields"].keys() == {"bid"}
    assert hall.refusal("results", table=table, hands=[WON] * 4) == (400, "too_many_hands")


def test_a_result_at_the_wrong_table_is_cleared_but_only_in_its_round(start_hall):
    hall = start_hall(3)
    sheet = hall.record(hall.sheet(), 6, -3, -3)

    assert hall.do("clear-result", table=sheet["id"])["state"] == "missing"
    hall.do("clear-result", table=sheet["id"])
    assert [line["kind"] for line in hall.log()] == ["started", "result_cleared"]
    assert set(hall.night.scores().values()) == {0}

    hall.score_the_round()
    hall.do("next-round")
    assert hall.refusal("clear-result", table=sheet["id"]) == (409, "round_closed")


def test_a_bye_is_worth_the_average_of_its_round(start_hall):
    hall = start_hall(7)
    hall.score_the_round()
    (spare,) = hall.get("rounds/1")["byes"]

    scores = hall.night.scores()
    assert scores.pop(spare["id"]) == sum(scores.values()) / 6
