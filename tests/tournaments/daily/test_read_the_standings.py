import re
from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.clubs.services.clubs import create_club
from accounts.clubs.services.members import add_member
from accounts.friends import services as friends
from tables.models import Table
from tournaments.daily.models import Day, Try
from tournaments.daily.selectors import sharing

TODAY = date(2027, 3, 5)


def new_table():
    return Table.objects.create(rules={}, options={}, hand_count=6, clock=0, status="finished")


def score(user, points, on=TODAY, game="classic"):
    day, _ = Day.objects.get_or_create(date=on, game=game, defaults={"par_table": new_table, "par": 3})
    Try.objects.create(day=day, user=user, table=new_table(), score=points)
    return user


def befriend(one, other):
    friends.ask(one, other.pk)
    friends.accept(other, one.pk)


def places(daily):
    return [(place["rank"], place["user"]["display_name"], place["score"]) for place in daily["standings"]]


def test_only_members_who_finished_are_ranked_and_equal_scores_share_a_place(player, make_user):
    me = player("me")
    for user, points in [(make_user("low"), -4), (make_user("first"), 9), (me.user, 0), (make_user("tied"), 9)]:
        score(user, points)
    for unranked in ({"is_guest": True}, {"is_bot": True}, {"is_active": False}):
        score(make_user(**unranked), 50)
    score(make_user(), None)
    score(make_user(), 50, game="chuxiong")

    daily = me.daily()
    assert places(daily) == [(1, "first", 9), (1, "tied", 9), (3, "me", 0), (4, "low", -4)]
    assert (daily["score"], daily["par"], daily["rank"], daily["players"], daily["next"]) == (0, 3, 3, 4, None)


def test_friends_and_clubs_have_standings_of_their_own(player, make_user):
    me = player("me")
    score(me.user, 1)
    score(make_user("stranger"), 9)
    befriend(me.user, score(make_user("friend"), 5))
    club = create_club(score(make_user("owner"), -2), "牌友会")
    assert me.daily(club=club.pk)["code"] == "not_a_member"
    add_member(club, me.user)

    assert (places(me.daily(friends=True)), me.daily(friends=True)["rank"]) == ([(1, "friend", 5), (2, "me", 1)], 2)
    assert places(me.daily(club=club.pk)) == [(1, "me", 1), (2, "owner", -2)]


@pytest.mark.parametrize(("days_ago", "streak"), [([0, 1, 2, 4], 3), ([1, 2], 2), ([2, 3], 0)])
def test_a_streak_lasts_until_a_whole_day_is_missed(player, days_ago, streak):
    me = player()
    for days in days_ago:
        score(me.user, -1, TODAY - timedelta(days=days))
    assert (me.daily()["streak"], me.daily(game="chuxiong")["streak"]) == (streak, 0)


def test_the_front_page_offers_the_daily_whose_streak_is_at_stake(make_user, client):
    def offered():
        return re.search(r'href="/daily/\?game=(\w+)"', client.get("/").text)[1]

    client.force_login(me := make_user())
    assert offered() == "classic"
    score(me, 1, TODAY - timedelta(days=1), "chuxiong")
    for days in range(3):
        score(me, 1, TODAY - timedelta(days=days))
    assert offered() == "chuxiong"
    score(me, 1, TODAY, "chuxiong")
    assert offered() == "classic"


def test_a_shared_score_is_in_the_description_of_its_page_and_a_name_stays_text(make_user, client):
    score(make_user(display_name='<"王">'), 7)
    page = client.get(sharing.link_to(Try.objects.get())).text
    assert 'content="这六副牌，&lt;&quot;王&quot;&gt; 打出了 +7' in page
    assert "打出了" not in client.get("/daily/?shared=1:forged").text


def test_the_pages_take_the_same_queries_for_a_crowd_as_for_one_player(player, make_user, client):
    me = player()
    club = create_club(score(me.user, 0), "牌友会")
    client.force_login(me.user)

    def count_queries():
        counts = []
        for address in ("/", "/daily/", "/daily/?friends=true", f"/daily/?club={club.pk}", "/api/v1/daily/"):
            with CaptureQueriesContext(connection) as queries:
                assert client.get(address).status_code == 200
            counts.append(len(queries))
        return counts

    count_queries()
    alone = count_queries()
    for number in range(1, 61):
        rival = score(make_user(), number // 2)
        if number < 5:
            befriend(me.user, rival)
            add_member(club, rival)
            score(me.user, 1, TODAY - timedelta(days=number))

    assert count_queries() == alone
    second_page = me.client.get(me.daily()["next"]).json()
    assert me.daily()["rank"] == 60
    assert [place["rank"] for place in second_page["standings"]] == [50, 52, 52, 54, 54, 56, 56, 58, 58, 60, 60]
