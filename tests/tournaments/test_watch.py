from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tables.live import presence
from tables.live.table import current
from tables.services import directing
from tournaments.selectors.standings import standings_of


def flags(table):
    return [{flag for flag in ("slow", "offline", "auto_play") if seat[flag]} for seat in table["seats"]]


def test_the_overview_shows_progress_and_who_is_slow_offline_or_on_auto_play(start_night):
    night = start_night(6, clock=100, hands_per_round=2)
    watched, _ = night.tables()
    assert flags(night.get("overview")["results"][0]) == [set(), set(), set()]
    directing.put_on_auto_play(watched, 2)
    night.wait(51)
    for seat in (0, 2):
        presence.mark_seen(watched, current(watched).seats[seat].user_id)
    table = night.get("overview")["results"][0]
    assert flags(table) == [{"slow"}, {"offline"}, {"auto_play"}]
    assert (table["number"], table["hand_number"], table["hands_played"], table["hands"]) == (1, 1, 0, 2)


def test_a_table_is_behind_when_most_have_played_more(start_night):
    night = start_night(9, hands_per_round=2)
    for table_id in night.tables()[:2]:
        night.play_table(table_id, hands=1)
    assert [table["behind"] for table in night.get("overview")["results"]] == [False, False, True]


def test_the_overview_is_for_organisers_and_has_no_room_for_a_card_or_a_score(start_night):
    night = start_night(3)
    assert night.client(night.players[0]).get(night.url("overview")).status_code == 403
    (table,) = night.get("overview")["results"]
    progress = {
        "id",
        "number",
        "status",
        "paused",
        "hand_number",
        "hands_played",
        "hands",
        "behind",
        "damaged",
        "deadline",
    }
    assert set(table) == {*progress, "seats"}
    assert set(table["seats"][0]) == {"number", "name", "user", "to_act", "slow", "offline", "auto_play"}


def test_each_score_has_its_hands_behind_it_as_soon_as_they_are_settled(start_night):
    night = start_night(3, rules={"game": "chuxiong"}, hands_per_round=2)
    assert [line["hands"] for line in night.get("standings")["results"]] == [[], [], []]
    night.play_table(night.tables()[0], hands=1)
    for line in night.get("standings")["results"]:
        points = night.recount()[line["user"]["id"]]
        assert line["hands"] == [
            {
                "round": 1,
                "table": 1,
                "hand": 1,
                "points": points,
                "score": points,
                "exact_score": points,
                "voided": False,
            }
        ]


def queries_after_a_round(plan_night, players):
    night = plan_night(players, rounds=1)
    night.start_with_everybody()
    ended = {"ended_at": timezone.now(), "settled_at": timezone.now(), "released": True}
    assert night.hands().update(scores=[2, -1, -1], **ended) == players // 3
    counts = []
    for read in (lambda: night.get("standings")["results"], lambda: night.get()["standings"]):
        night.rule("correct-score", user=night.players[0].pk, amount=1)
        with CaptureQueriesContext(connection) as queries:
            assert len(read()) == players
        counts.append(len(queries))
    return counts


def test_standings_make_no_more_queries_at_120_than_at_12(plan_night):
    few, many = queries_after_a_round(plan_night, 12), queries_after_a_round(plan_night, 120)
    assert all(large <= small for small, large in zip(few, many, strict=True))


def test_polling_unchanged_standings_costs_one_query(start_night, django_assert_num_queries):
    tournament = start_night(3).row
    first = standings_of(tournament)
    with django_assert_num_queries(1):
        assert standings_of(tournament) is first
