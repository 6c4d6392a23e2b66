import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.clubs.models import Club, Membership
from accounts.models import User
from accounts.services import deletion
from tables.live import settle
from tables.live.table import current
from tables.models import Hand, LedgerEntry
from tables.models.table import EventPlan
from tables.ratings.models import Standing
from tables.ratings.services import ratings as ratings_ratings
from tables.ratings.views import draw_chart
from tests.tables.ratings.playing import play, standings, sweep


@pytest.fixture
def club(trio):
    club = Club.objects.create(name="棋牌社")
    for user in trio[:2]:
        Membership.objects.create(club=club, user=user)
    return club


def copy_hand(table_id, times):
    """A longer history, without playing it."""
    hand = Hand.objects.filter(table=table_id).latest("deal_number")
    entries, moves = list(hand.entries.all()), list(hand.moves.all())
    for _ in range(times):
        hand.pk, hand.deal_number = None, hand.deal_number + 1
        hand.save()
        for rows in (entries, moves):
            for row in rows:
                row.pk, row.hand, row.request_key = None, hand, None
            type(rows[0]).objects.bulk_create(rows)
    ratings_ratings.rebuild()


def test_a_profile_has_the_engines_roles_and_statistics(trio, api_client):
    live = current(play(trio))
    outcome = live.game.outcome(live.state)
    for user, role, score, statistics in zip(trio, outcome.roles, outcome.scores, outcome.statistics, strict=True):
        classic, chuxiong = api_client(user).get("/api/v1/me/ratings/").json()["games"]
        assert classic[role] == classic["overall"] == {"hands": 1, "wins": score > 0, "win_rate": score > 0}
        assert (classic["score"], classic["statistics"]) == (score, statistics)
        assert (classic["rating"] > 1500) == (score > 0)
        assert (chuxiong["rating"], chuxiong["overall"]["win_rate"]) == (None, None)


def test_history_is_newest_first_and_agrees_with_the_chart(played, trio, api_client):
    settle.void_hand(played, 2)
    sweep()
    client = api_client(trio[0])
    lines = client.get("/api/v1/me/history/").json()["results"]
    assert [(line["table"], line["deal_number"], line["voided"]) for line in lines] == [
        (played, number, number == 2) for number in (3, 2, 1)
    ]
    points = client.get(f"/api/v1/users/{trio[0].pk}/rating-chart/").json()["results"]
    assert [point["rating"] for point in points] == [lines[2]["rating"], lines[0]["rating"]]
    assert 1500 + sum(point["change"] for point in points) == round(standings()[0]["rating"])
    assert client.get("/api/v1/me/history/?game=chuxiong").json() == {"results": [], "next": None}


def test_a_tables_id_is_shown_only_to_those_who_may_enter(trio, club, make_user, api_client, client):
    fellow, outsider = make_user(), make_user()
    Membership.objects.create(club=club, user=fellow)
    public, private, members_only = play(trio, visibility="public"), play(trio), play(trio, club_id=club.pk)
    tables = {public, private, members_only}
    for viewer, allowed in (
        (None, {public}),
        (outsider, {public}),
        (fellow, {public, members_only}),
        (trio[2], tables),
    ):
        if viewer:
            client.force_login(viewer)
            lines = api_client(viewer).get(f"/api/v1/users/{trio[0].pk}/history/").json()["results"]
            assert {line["table"] for line in lines} - {None} == allowed
        page = client.get(f"/players/{trio[0].pk}/").text
        assert {table for table in tables if table in page} == allowed
    assert f'href="/t/{public}/hands/1/"' in page


def test_anyone_may_follow_a_link_to_a_hand_of_the_sites_own_tournament(trio, client):
    table_id = play(trio, script=EventPlan(first=0, event_url="/", event_name="公开赛"))
    assert f'href="/t/{table_id}/hands/1/"' in client.get(f"/players/{trio[0].pk}/").text


def test_a_long_history_is_paged_and_costs_no_more_queries(trio, client, api_client):
    def queries():
        with CaptureQueriesContext(connection) as made:
            for path in (f"/players/{trio[0].pk}/", "/leaderboard/", "/api/v1/me/history/", "/api/v1/me/ratings/"):
                assert client.get(path).status_code == 200
        return [query["sql"] for query in made]

    table_id = play(trio)
    client.force_login(trio[0])
    few = queries()
    copy_hand(table_id, 104)
    many = queries()
    assert len(many) == len(few)
    assert not [sql for sql in many if re.search(r"COUNT\(|SUM\(|" + LedgerEntry._meta.db_table, sql)]

    first = api_client(trio[0]).get("/api/v1/me/history/").json()
    rest = api_client(trio[0]).get(first["next"]).json()
    assert [line["deal_number"] for line in first["results"] + rest["results"]] == list(range(105, 0, -1))
    seen, query = [], ["?"]
    while query:
        page = client.get(f"/players/{trio[0].pk}/{query[0].replace('&amp;', '&')}").text
        seen += map(int, re.findall(r"/hands/(\d+)/", page))
        query = re.findall(r'href="(\?[^"#]*before=\d+[^"#]*)#', page)
    assert seen == list(range(105, 0, -1))


def test_the_leaderboard_is_by_rating_with_provisional_ones_last(transactional_db, make_user, api_client, client):
    users = [make_user() for _ in range(103)]
    Standing.objects.bulk_create(
        Standing(user=user, game="classic", rating=1400 + n, rated_hands=n, provisional=n == 102)
        for n, user in enumerate(users)
    )
    first = api_client(users[0]).get("/api/v1/leaderboard/?game=classic").json()
    rest = api_client(users[0]).get(first["next"]).json()
    places = [(place["rank"], place["rating"]) for place in first["results"] + rest["results"]]
    assert places == list(enumerate([*range(1501, 1400, -1), 1502], 1))
    assert rest["next"] is None
    assert "player103" in client.get("/leaderboard/?page=2").text


def test_a_clubs_leaderboard_is_of_and_for_its_members(played, trio, club, api_client, client):
    path = f"/clubs/{club.pk}/leaderboard/"
    places = api_client(trio[0]).get(f"/api/v1{path}").json()["results"]
    assert {place["user"]["display_name"] for place in places} == {"张三", "李四"}
    assert api_client(trio[2]).get(f"/api/v1{path}").json()["code"] == "not_a_member"
    assert client.get(path).status_code == 302
    client.force_login(trio[2])
    assert client.get(path).status_code == 403
    client.force_login(trio[0])
    assert path in client.get(club.get_absolute_url()).text
    page = client.get(path).text
    assert ("李四" in page, "王五" in page) == (True, False)


def test_a_deleted_account_leaves_the_leaderboard_and_the_others_keep_their_ratings(played, trio, client):
    others = standings()[1:]
    deletion.erase(trio[0])
    ratings_ratings.rebuild()
    assert standings() == others
    page = client.get("/leaderboard/").text
    assert ("张三" in page, "李四" in page) == (False, True)
    assert client.get(f"/players/{trio[0].pk}/").status_code == 404


def test_a_hand_counts_for_someone_who_was_suspended_during_it(trio, client):
    play(trio, counted=False)
    User.objects.filter(pk=trio[0].pk).update(is_active=False)
    sweep()
    assert [(one["rated_hands"], one["tallies"]["hands"]) for one in standings()] == [(1, 1)] * 3
    assert "张三" not in client.get("/leaderboard/").text
    assert client.get(f"/players/{trio[0].pk}/").status_code == 404


def test_an_export_has_ratings_and_history(played, trio, api_client):
    sections = api_client(trio[0]).get("/api/v1/me/export/").json()
    assert sections["ratings"][0]["rated_hands"] == len(sections["history"]) == 3


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/api/v1/leaderboard/?game=chess", 400),
        ("/api/v1/leaderboard/?page=0", 400),
        ("/api/v1/me/history/?cursor=cD14", 404),
        ("/api/v1/me/rating-chart/?game=%00", 400),
        (f"/api/v1/users/{10**30}/ratings/", 404),
        ("/api/v1/clubs/nowhere/leaderboard/", 404),
        ("/leaderboard/?game=chess", 404),
        (f"/leaderboard/?page={10**30}", 200),
        ("/players/me/?before=²", 200),
    ],
)
def test_bad_input_is_refused_or_ignored(transactional_db, make_user, client, path, status):
    client.force_login(make_user())
    assert client.get(path, follow=True).status_code == status


@pytest.mark.parametrize("ratings", [[1500, 1500], [1500, 1531, 1488], [900, 2900]])
def test_a_chart_stays_inside_its_frame(ratings):
    drawn = draw_chart(ratings)
    points = [tuple(map(int, point.split(","))) for point in drawn.line.split()]
    assert all(0 < x < 300 and 0 < y < 130 for x, y in points)
    assert drawn.levels[0][0] <= min(ratings) <= max(ratings) <= drawn.levels[-1][0]
    assert min(points, key=lambda point: point[1]) == points[ratings.index(max(ratings))]
