from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from importlib import import_module

import pytest
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.clubs.models import RosterEntry
from accounts.clubs.services.clubs import create_club
from accounts.models import User
from accounts.services import deletion
from accounts.services.merging import merge_guest
from accounts.signals import account_becoming_bot, account_exporting, collect
from config.ops import cleanup
from config.schedule import job
from config.usage import counting, selectors, services
from config.usage.models import FirstWeek
from config.usage.services import ApiCounts, Visit
from tests.config.usage.conftest import NOON


def day(number):
    return date(2030, 3, 1) + timedelta(days=number)


def cohorts(today=20):
    """By the day's number, for the days on which somebody first came."""
    found = selectors.cohorts([day(number) for number in range(today + 1)])
    return {(first - day(0)).days: tuple(cohort) for first, cohort in found.items() if cohort.people}


@pytest.fixture
def visit(api_client, time_machine):
    def on_days(user, *numbers, flush=True):
        for number in numbers:
            time_machine.move_to(NOON + timedelta(days=number), tick=False)
            assert api_client(user).get("/api/v1/me/").status_code == 200
            if flush:
                job("usage").tick()
        return user

    return on_days


def test_people_count_on_the_day_they_first_came_and_bots_never(visit, make_user):
    visit(make_user(), 0, 0, 1, 1, 7, 8, 19)
    visit(make_user(is_guest=True), 0, 2, 6, 8)
    visit(make_user(date_joined=NOON), 3, 10)  # as from a club's roster
    visit(make_user(is_bot=True), 0, 1)
    assert cohorts() == {0: (2, 1, 1), 3: (1, 0, 1)}
    assert (cohorts(today=0), cohorts(today=1)) == ({0: (2, None, None)}, {0: (2, 1, None)})


def test_a_day_ends_at_the_sites_midnight_whenever_it_is_stored(client, make_user, time_machine):
    client.force_login(make_user())
    time_machine.move_to(NOON + timedelta(hours=12, seconds=-1), tick=False)
    client.get("/")
    time_machine.shift(2)
    client.get("/", headers={"HX-Request": "true"})  # the page was left open
    counting.flush()
    assert cohorts() == {0: (1, 0, 0)}
    client.get("/")
    counting.flush()
    assert cohorts() == {0: (1, 1, 0)}


def test_processes_may_store_visits_twice_and_in_any_order(make_user):
    user = make_user()
    for number in (7, 1, 0, 1, 0):
        services.add_visits([Visit(user.pk, day(number)), Visit(user.pk + 1, day(number))])
    assert cohorts() == {0: (1, 1, 1)}


def test_writers_at_the_same_time_lose_nothing(transactional_db, make_user):
    def write(number):
        visits = {Visit(user.pk, day(number)) for user in users}
        while visits:
            visits = services.add_visits(visits)
        services.add_api_use(day(0), ApiCounts(Counter(PandaBot=1), Counter()))
        connection.close()

    users = [make_user() for _ in range(5)]
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(write, [7, 1, 0, 3] * 3))
    assert (cohorts(), selectors.api_use([day(0)])[0].requests) == ({0: (5, 5, 5)}, 12)


@pytest.mark.parametrize("flush", [True, False])
@pytest.mark.parametrize(("of_account", "of_guest"), [((0, 1), (7, 8)), ((1, 7), (0, 1)), ((), (0, 1, 7))])
def test_a_guest_who_logs_in_is_the_same_person(visit, make_user, of_account, of_guest, flush):
    account = visit(make_user(), *of_account)
    merge_guest(visit(make_user(is_guest=True), *of_guest, flush=flush), account)
    counting.flush()
    counting.flush()
    assert cohorts() == {0: (1, 1, 1)}
    assert collect(account_exporting, account)["first_week_visits"] == [day(0), day(1), day(7)]


def test_those_who_are_deleted_still_count_but_without_a_name(visit, make_user, time_machine):
    guest, stayer = visit(make_user(is_guest=True), 0), visit(make_user(), 0, 1)
    deletion.delete(visit(make_user(), 0, 1))
    time_machine.move_to(NOON + timedelta(days=31))
    cleanup.clean_up()
    assert not User.objects.filter(pk=guest.pk).exists()
    assert cohorts() == {0: (3, 2, 0)}
    assert FirstWeek.objects.filter(user=None).count() == 2
    time_machine.move_to(NOON + timedelta(days=91))
    cleanup.clean_up()
    assert FirstWeek.objects.get().user == stayer


def test_an_account_that_is_deleted_or_made_a_bot_leaves_no_visit_behind(visit, make_user):
    account_becoming_bot.send(User, user=visit(make_user(), 0))
    deletion.delete(visit(make_user(), 0, flush=False))
    counting.flush()
    assert not FirstWeek.objects.exists()


def test_nobody_who_came_before_the_upgrade_is_new(visit, make_user):
    member, guest, on_roster = make_user(), make_user(is_guest=True), make_user(is_guest=True)
    RosterEntry.objects.create(club=create_club(member, "牌友会"), user=on_roster, name="甲")
    [upgrade] = import_module("config.usage.migrations.0002_earlier_people").Migration.operations
    connection.cursor().execute(upgrade.sql)
    for user in (member, guest, on_roster):
        visit(user, 0, 1)
    merge_guest(visit(make_user(is_guest=True), 2), member)
    merge_guest(guest, visit(make_user(), 3))
    assert cohorts() == {0: (1, 1, 0)}


def test_what_cannot_be_stored_now_is_stored_later(visit, make_user, monkeypatch):
    def fail(*_):
        raise OperationalError

    visit(make_user(), 0, flush=False)
    for service in ("add_visits", "add_api_use"):
        with monkeypatch.context() as broken:
            broken.setattr(services, service, fail)
            with pytest.raises(OperationalError):
                counting.flush()
    counting.flush()
    assert (cohorts(), selectors.api_use([day(0)])[0].requests) == ({0: (1, 0, 0)}, 1)


def test_counting_costs_a_request_no_query_and_a_known_visit_none(make_user, settings, django_assert_num_queries):
    def queries():
        browser = Client()
        browser.force_login(user)
        browser.get("/api/v1/me/")
        with CaptureQueriesContext(connection) as captured:
            browser.get("/api/v1/me/")
        return len(captured)

    user = make_user()
    with_counting = queries()
    counting.flush()
    counting._visits.add(Visit(user.pk, day(0)))
    with django_assert_num_queries(0):
        counting.flush()
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if "counting" not in name]
    assert queries() == with_counting
