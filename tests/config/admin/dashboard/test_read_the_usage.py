import re
from datetime import UTC, date, datetime, timedelta

import pytest
from django.test import Client
from django.utils.html import strip_tags

from config.admin.dashboard.usage import Share
from config.ops.metrics import figures, usage
from config.usage.models import ApiDay, FirstWeek
from tables.matching.models import WaitTally
from tables.models import Table
from tables.puzzles.models import Attempt
from tests.config.admin.dashboard.scraping import scrape
from tournaments.daily.models import Day, Try

MIDNIGHT, TODAY = datetime(2030, 3, 9, 16, tzinfo=UTC), date(2030, 3, 10)
USAGE = "/admin/dashboard/usage/"


@pytest.fixture(autouse=True)
def _one_in_the_morning(time_machine):
    time_machine.move_to(MIDNIGHT + timedelta(hours=1), tick=False)


def shown(operator):
    return re.sub(r"\s+", " ", strip_tags(operator.get(USAGE).text.replace("<", " <")))


def new_table():
    return Table.objects.create(rules={}, options={}, hand_count=6, clock=0, status="finished")


def test_only_the_operator_sees_usage_and_an_empty_site_says_so(operator, browser_of, make_user):
    page = operator.get("/admin/").text
    assert all(text in page for text in ("Nobody new has come", "Nobody has used quick", "Nothing has called"))
    staff = browser_of(make_user(is_staff=True))
    assert "Who returns" not in staff.get("/admin/").text
    assert [client.get(USAGE).status_code for client in (staff, Client())] == [403, 403]


def test_a_day_that_is_not_over_is_shown_but_left_out_of_the_overall_share(operator):
    for ago, days in [(8, 0b10000011), (8, 0b11), (8, 0b11), (8, 1), (7, 1), (1, 0b11), (1, 1), (1, 1), (0, 1)]:
        FirstWeek.objects.create(first_day=TODAY - timedelta(days=ago), days=days)
    page, seen = shown(operator), scrape(operator)
    assert "60% Next day 25% After a week" in page
    assert "3/10 Sun 1 — — 3/9 Sat 3 so far 33% — 3/3 Sun 1 0% so far 0% 3/2 Sat 4 75% 25%" in page
    assert (seen["newcomers 8"], seen["returned day 8"], seen["returned week 8"]) == (4, 3, 1)
    assert "returned week 1" not in seen


@pytest.mark.parametrize(("part", "whole", "text"), [(0, 0, "—"), (0, 9, "0%"), (1, 900, "<1%"), (899, 900, ">99%")])
def test_a_share_is_never_rounded_to_none_or_all(part, whole, text):
    assert Share(part, whole).percent == text


def test_a_player_counts_once_a_day(operator, make_user, time_machine):
    one, other, bot = make_user(), make_user(), make_user(is_bot=True)
    for game in ("classic", "chuxiong"):
        day = Day.objects.create(date=TODAY, game=game, par_table=new_table())
        for user in (one, bot, make_user(is_guest=True, merged_into=one)):
            Try.objects.create(day=day, user=user, table=new_table())
    for number, (user, seconds) in enumerate([(one, -1), (other, -1), (one, 0), (one, 9), (bot, 9)]):
        ended_at = MIDNIGHT + timedelta(seconds=seconds)
        Attempt.objects.create(user=user, puzzle=number, puzzle_rating=1500, outcome="solved", ended_at=ended_at)
    assert "daily 1 today · 0 yesterday" in shown(operator)
    assert "Puzzle players 1 today · 2 yesterday" in shown(operator)
    Attempt.objects.create(user=other, puzzle="new", puzzle_rating=1500, outcome="missed")
    time_machine.shift(usage.FRESH_SECONDS + 1)
    assert [scrape(operator)[name] for name in ("daily_players 0", "puzzle_players 0", "puzzle_players 1")] == [1, 2, 2]


def test_waits_are_shown_by_queue_and_outcome(operator):
    tallies = [(0, "people", 2, 5, 15), (6, "people", 20, 3, 81), (0, "left", 320, 2, 800), (7, "bots", 5, 99, 500)]
    for ago, outcome, band, searches, seconds in tallies:
        queue = {"hour": MIDNIGHT - timedelta(days=ago), "game": "classic", "variant": "gone", "outcome": outcome}
        WaitTally.objects.create(**queue, band=band, searches=searches, seconds=seconds)
    page, seen = shown(operator), scrape(operator)
    assert "10 searches 80% 12 s 0% 20% 6 min" in page
    assert "Median: under 5 s. 90th percentile: under 40 s." in page
    assert seen["searches classic people gone"] == 8
    assert seen["search_wait_seconds classic left gone"] == 400


def test_the_busiest_clients_are_listed_and_the_rest_are_added_up(operator):
    requests = {"(site)": 500, "(others)": 400, **{f"bot{number}": number for number in range(1, 12)}}
    ApiDay.objects.create(day=TODAY, requests=requests, errors={"(site)": 1})
    ApiDay.objects.create(day=TODAY - timedelta(days=1), requests={"(site)": 300})
    page = shown(operator)
    assert "This site’s pages 500 800 &lt;1% bot11 11 11 0%" in page
    assert "bot3 3 3 0% All others 403 403 0%" in page
    assert scrape(operator)["api_requests_today bot1"] == 1


def test_the_job_spares_the_page_its_queries_and_counts_a_past_day_once(db, time_machine, django_assert_num_queries):
    figures.refresh()
    with django_assert_num_queries(0):
        usage.current()
    time_machine.shift(usage.FRESH_SECONDS + 1)
    with django_assert_num_queries(5):
        usage.current()
