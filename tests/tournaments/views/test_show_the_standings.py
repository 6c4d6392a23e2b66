import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from tables.templatetags.tables import signed
from tests.tournaments.views.reading import page, text_of
from tournaments.services import director, entries
from tournaments.services.schedule import locked


def test_the_standings_and_the_tournaments_page_make_as_many_queries_for_400_as_for_40(plan_night, browse):
    def count_queries(players):
        night = plan_night(players)
        with locked(night.id) as tournament:
            for player in night.players:
                entries.admit(tournament, player)
            director.start(tournament)
        for table_id in night.tables()[: players // 40]:
            night.play_table(table_id)
        client = browse(night.players[0])
        with CaptureQueriesContext(connection) as queries:
            assert client.get(page(night, "standings/")).text.count("<li data-rank") == players
            assert f"Table {players // 3}" in text_of(client.get(page(night)))
        return len(queries)

    assert count_queries(40) == count_queries(400)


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
