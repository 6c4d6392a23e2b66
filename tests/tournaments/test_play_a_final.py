"""A Swiss or a duplicate that sends its best to a knockout or a final table."""

import pytest

from tables.models import Seat, Table
from tests.tournaments.views.reading import page, text_of


def ranking(night):
    return [line["user"]["id"] for line in night.get()["standings"]]


def user_of(night, user_id):
    return next(player for player in night.players if str(player.pk) == user_id)


def ids(users):
    return {str(user.pk) for user in users}


@pytest.mark.parametrize(
    ("terms", "carry"),
    [({}, False), ({}, True), ({"format": "duplicate"}, False), ({"format": "duplicate", "opponents": "bots"}, True)],
)
def test_the_top_three_play_a_final_table(start_night, terms, carry):
    night = start_night(4, rounds=1, final_stage="table", carry_scores=carry, round_start="by_hand", **terms)
    night.do("start")
    night.play_round()
    before, order = night.scores(), ranking(night)
    night.do("next-round")
    (table_id,) = night.tables()
    assert ids(night.seated()) == set(order[:3])
    assert night.refusal("check-in", user_of(night, order[3])) == "eliminated"

    night.play_round()
    won = {str(seat.user_id): seat.total for seat in Seat.objects.filter(table=table_id)}
    assert night.get()["final"]
    assert night.scores() == before | {user: won[user] + carry * before[user] for user in won}
    assert ranking(night) == [*sorted(order[:3], key=lambda user: -night.scores()[user]), order[3]]
    assert {line["user"]["id"]: line["qualifying_score"] for line in night.get()["standings"]} == before


def test_a_knockout_final_cuts_down_to_one_table_with_a_stake_that_rises_from_its_own_start(start_night):
    night = start_night(9, rounds=1, final_stage="knockout", finalists=6)
    shown = night.play_to_the_end()
    assert (shown["rounds"], shown["final_rounds"], shown["total_rounds"], shown["status"]) == (1, 2, 3, "finished")
    assert [(len(played["tables"]), played["stake"]) for played in shown["pairings"]] == [(3, 1), (2, 1), (1, 2)]
    assert [line["cut_after"] for line in shown["standings"]] == [None] * 3 + [2] * 3 + [1] * 3


def test_the_next_best_takes_the_place_of_a_finalist_who_has_gone(start_night):
    night = start_night(6, rounds=1, final_stage="table", clock=600)
    night.play_round_into_a_break()
    order = ranking(night)
    night.do("withdraw", user_of(night, order[0]))
    night.wait(30)
    assert ids(night.seated()) == set(order[1:4])
    assert ranking(night)[3] == order[0]


def test_a_small_field_sends_whole_tables(start_night):
    night = start_night(8, rounds=1, final_stage="knockout")
    night.play_round()
    assert (night.get()["finalists"], len(night.seated()), night.get("rounds/2")["byes"]) == (9, 6, [])


def test_a_correction_counts_in_the_stage_in_which_it_is_made(start_night):
    night = start_night(4, rounds=1, final_stage="table")
    lucky = night.players[0]
    night.rule("correct-score", user=str(lucky.pk), amount=1000)
    night.play_round()
    other = user_of(night, ranking(night)[3])
    before = night.scores()
    night.rule("correct-score", user=str(lucky.pk), amount=5)
    night.rule("correct-score", user=str(other.pk), amount=2000)
    assert (before[str(lucky.pk)], night.scores()[str(lucky.pk)]) == (0, 5)
    assert (ranking(night)[3], night.scores()[str(other.pk)]) == (str(other.pk), before[str(other.pk)] + 2000)


def test_the_final_of_a_duplicate_has_deals_of_its_own_that_anybody_may_watch(start_night):
    night = start_night(3, rounds=1, format="duplicate", final_stage="table")
    night.play_round()
    (table_id,) = night.tables(2)
    plan = Table.objects.get(id=table_id).event_plan
    assert (plan.seeds, plan.held) == ((), False)


def test_nobody_enters_once_the_last_qualifying_round_has_begun(start_night):
    night = start_night(3, rounds=1, final_stage="table")
    assert night.refusal("check-in", night.add_member()) == "entry_closed"


def test_the_pages_mark_who_would_qualify_and_then_explain_the_final(start_night, client, settings):
    night = start_night(6, rounds=1, final_stage="table", clock=600)
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"
    client.force_login(night.organiser)

    def read(route):
        return text_of(client.get(page(night, route)))

    night.play_round_into_a_break()
    assert read("standings/").count("In a qualifying place") == 3
    night.wait(30)
    assert "Finalists start the final from 0." in read("standings/")
    assert "Qualifying score" in read(f"standings/{night.players[0].pk}/")


@pytest.mark.parametrize(
    ("terms", "field"),
    [
        ({"format": "knockout", "final_stage": "table"}, "final_stage"),
        ({"final_stage": "playoff"}, "final_stage"),
        ({"final_stage": "knockout", "finalists": 8}, "finalists"),
        ({"final_stage": "table", "rounds": 30}, "rounds"),
        ({"venue": "cards", "format": "duplicate"}, "format"),
        ({"venue": "cards", "spares": "bots"}, "spares"),
        ({"time_limit": 0}, "time_limit"),
    ],
)
def test_settings_that_cannot_be_played_are_refused(plan_night, terms, field):
    refused = plan_night().create(**terms)
    assert (refused.status_code, list(refused.json()["fields"])) == (400, [field])


def test_a_final_table_follows_the_size_of_the_table_and_can_be_dropped(plan_night):
    night = plan_night(final_stage="table")
    changed = night.do("settings", rules={"game": "chuxiong"})
    assert (changed["finalists"], changed["total_rounds"]) == (night.row.table_size, 3)
    changed = night.do("settings", final_stage=None)
    assert (changed["finalists"], changed["total_rounds"]) == (None, 2)


@pytest.mark.parametrize("terms", [{}, {"final_stage": "knockout", "venue": "cards", "time_limit": 20}])
def test_a_tournament_as_it_is_shown_plans_another_just_like_it(plan_night, terms):
    night = plan_night(**terms)
    shown = night.get()
    assert night.create(**shown).json() | {"id": night.id} == shown


def test_with_real_cards_undoing_the_final_brings_everybody_back(plan_night):
    night = plan_night(6, venue="cards", rounds=1, final_stage="table")
    night.check_in(*night.players)
    night.do("start")
    for landlord_points, table in enumerate(night.get("rounds/1")["tables"], 1):
        points = (2 * landlord_points, -landlord_points, -landlord_points)
        night.do(
            "results", table=table["id"], scores={seat["user"]: points[n] for n, seat in enumerate(table["seats"])}
        )
    before = night.get()["standings"]
    night.do("next-round")
    (final,) = night.get("rounds/2")["tables"]
    assert {seat["user"] for seat in final["seats"]} == {line["user"]["id"] for line in before[:3]}
    night.do("undo-round", round=2)
    assert night.get()["standings"] == before
