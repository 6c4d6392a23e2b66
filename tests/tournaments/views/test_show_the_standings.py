import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from tables.templatetags.tables import signed
from tests.tournaments.views.reading import page, text_of
from tournaments.selectors import stamps
from tournaments.views import organising, progress
from tournaments.views import tournament as tournament_views


def test_the_standings_and_the_tournaments_page_make_no_more_queries_for_200_than_for_40(plan_night, browse):
    def count_queries(players):
        night = plan_night(players)
        night.start_with_everybody()
        for table_id in night.tables()[:1]:
            night.play_table(table_id)
        client = browse(night.players[0])
        with CaptureQueriesContext(connection) as queries:
            assert client.get(page(night, "standings/")).text.count("<li data-rank") == players
            assert f"Table {players // 3}" in text_of(client.get(page(night), {"page": 2}))
        return len(queries)

    assert count_queries(200) <= count_queries(40)


def test_long_lists_come_in_pages(plan_night, browse, monkeypatch):
    for name in ("_TABLES_PER_PAGE", "_NAMES_PER_PAGE", "_NOTICES_PER_PAGE"):
        monkeypatch.setattr(progress, name, 1)
    monkeypatch.setattr(tournament_views, "_ROWS_PER_PAGE", 4)
    night = plan_night(8, max_players=6)
    night.check_in(*night.players)
    client, names = browse(night.organiser), [player.display_name for player in night.players]

    def read(route="", **query):
        return client.get(page(night, route), query).text

    assert ("6 registered" in read(), 'href="?page=2#players"' in read()) == (True, True)
    assert (f"<bdi>{names[5]}</bdi>" in read(), f"<bdi>{names[5]}</bdi>" in read(page=6)) == (False, True)
    assert f"2. <bdi>{names[7]}</bdi>" in read(waiting=2)
    night.rule("start")
    night.rule("pause")
    assert ("Table 2" in read(), "Table 2" in read(page=2), "Table 1" in read(page="x")) == (False, True, True)
    assert ("started the tournament" in read(), "started the tournament" in read(log=2)) == (False, True)
    assert [read("standings/", page=number).count("<li data-rank") for number in (1, 2)] == [4, 2]


def test_the_desk_comes_in_pages_with_the_finished_tables_last(plan_night, browse, monkeypatch):
    monkeypatch.setattr(organising, "_TABLES_PER_PAGE", 1)
    monkeypatch.setattr(organising, "_MISSING_PER_PAGE", 1)
    night = plan_night(8)
    for player in night.players[6:]:
        night.do("register", player)
    night.check_in(*night.players[:6])
    night.rule("start")
    night.play_table(night.tables()[0])
    client, desk = browse(night.organiser), page(night, "desk/")
    first, second = (client.get(desk, query).text for query in ({}, {"page": 2, "missing": 2}))
    assert ("Table 2" in first, "Table 1" in first, "Table 1" in second) == (True, False, True)
    assert "still playing: 1 of 2" in second
    assert [f"?users={night.players[7].pk}" in text for text in (first, second)] == [False, True]
    assert f'hx-get="{desk}?page=2&amp;missing=2"' in second


def test_a_large_field_lags_a_little_but_never_behind_a_ruling_or_the_readers_own_entry(
    plan_night, browse, monkeypatch
):
    monkeypatch.setattr(stamps, "_MOST_WITHOUT_LAG", 2)
    monkeypatch.setattr(stamps, "_ENTRANTS_PER_SECOND_OF_LAG", 0.001)
    monkeypatch.setattr(stamps, "_MAX_LAG_SECONDS", 3600)
    night = plan_night(3)
    night.check_in_everybody()
    client, address = browse(late := night.add_member(), "en"), night.row.get_absolute_url()
    assert "3 registered" in client.get(address).text
    night.check_in(late)
    text = client.get(address).text
    assert ("3 registered" in text, "You are checked in" in text) == (True, True)
    night.rule("start")
    night.rule("correct-score", user=str(late.pk), amount=77)
    assert "+77" in client.get(address).text
    assert night.scores()[str(late.pk)] == 77


def test_a_name_leads_to_the_hands_and_corrections_behind_its_score(start_night, browse):
    night = start_night(3)
    night.play_to_the_end()
    player = night.players[0]
    night.rule("correct-score", user=str(player.pk), amount=7)
    client, address = browse(player), page(night, f"standings/{player.pk}/")
    assert f'href="{address}"' in client.get(page(night, "standings/")).text
    response = client.get(address)
    points = night.recount()[str(player.pk)]
    assert sum(hand.score for hand in response.context["standing"].hands) == points
    assert f"Score{signed(points + 7)} " in text_of(response)
    assert "by +7. Reason: 网络故障" in text_of(response)
    assert client.get(page(night, f"standings/{night.organiser.pk}/")).status_code == 404


@pytest.mark.parametrize("route", ["standings/", "export.csv"])
def test_a_shared_deal_changes_nothing_until_every_table_has_played_it(start_night, browse, route):
    night = start_night(6, format="duplicate", rounds=1)
    client = browse(night.organiser)
    before = client.get(page(night, route)).text
    first, second = night.tables()
    night.play_table(first)
    assert client.get(page(night, route)).text == before
    night.play_table(second)
    assert client.get(page(night, route)).text != before


def test_a_fraction_shows_on_every_page_and_in_every_file(start_night, browse):
    night = start_night(12, format="duplicate", rounds=1)
    night.play_round()
    for table_id, points in zip(night.tables(), (3, 2, 1, 0), strict=True):
        night.hands().filter(table=table_id).update(scores=[2 * points, -points, -points])
    night.rule("void-hand", table=night.tables()[3], hand_number=1)
    leader = User.objects.get(pk=night.get()["standings"][0]["user"]["id"])
    client = browse(leader)
    for route in ("", "standings/", f"standings/{leader.pk}/"):
        assert "5.67" in text_of(client.get(page(night, route)))
    assert "5.6667" in client.get(page(night, "export.csv")).text
    assert night.client(leader).get("/api/v1/me/export/").status_code == 200
