from datetime import UTC, datetime, time, timedelta

import pytest
from django.test import Client

from accounts.site.models import SiteSettings
from accounts.site.selectors import cache_settings
from accounts.site.services import change_settings
from tests.support.tasks import lose_tasks, work_off
from tournaments import nightly
from tournaments.models import Tournament
from tournaments.services import editing, entries, rulings

NOON = datetime(2031, 3, 7, 4, tzinfo=UTC)  # in Shanghai


@pytest.fixture
def after(transactional_db, settings, time_machine):
    """It is noon, and the nightly open is switched on. `after(hours)` moves the clock on and runs what is due."""
    settings.DIZHU_PACE = 0
    time_machine.move_to(NOON, tick=False)
    lose_tasks()
    change_settings(None, nightly=True)

    def move_on(hours):
        time_machine.shift(timedelta(hours=hours))
        work_off()
        nightly.tend()

    yield move_on
    cache_settings(SiteSettings(pk=1))


def nights():
    return [
        f"{night.starts_at.astimezone(night.zone):%d %H:%M} {night.status}"
        for night in Tournament.objects.order_by("starts_at")
    ]


def planned():
    return Tournament.objects.get(status="scheduled")


def test_it_is_off_by_default(db):
    nightly.tend()
    assert (nightly.needs_tending(), nights()) == (False, [])
    assert 'id="nightly"' not in Client().get("/").text


def test_tonights_is_planned_once_and_shown_once_on_the_front_page(after):
    after(0)
    after(1)
    assert nights() == ["07 20:30 scheduled"]
    page = Client().get("/").text
    assert 'id="nightly"' in page
    assert page.count(planned().get_absolute_url()) == 1


def test_two_processes_that_plan_at_once_make_one(after, monkeypatch):
    plan = nightly._plan

    def overtaken(*arguments):
        monkeypatch.setattr(nightly, "_plan", plan)
        nightly.tend()
        return plan(*arguments)

    monkeypatch.setattr(nightly, "_plan", overtaken)
    after(0)
    assert nights() == ["07 20:30 scheduled"]


def test_one_guest_alone_gets_a_game_with_bots(after, make_user):
    after(8.25)
    night = planned()
    entries.check_in(night.id, make_user(is_guest=True))
    after(0.25)

    assert nights() == ["07 20:30 running", "08 20:30 scheduled"]
    table = night.rounds.get().tables.get().table
    assert sorted(bool(seat.bot) for seat in table.seats.all()) == [False, True, True]
    assert night.get_absolute_url() in Client().get("/").text


def test_nights_that_nobody_entered_do_not_pile_up(after, make_user):
    after(0)
    entries.register(planned().id, make_user())
    for _ in range(5):
        after(24)
    assert nights() == ["07 20:30 cancelled", "11 20:30 cancelled", "12 20:30 scheduled"]


def test_after_an_outage_only_the_next_night_is_planned(after):
    after(0)
    after(24 * 10)
    assert nights() == ["07 20:30 cancelled", "17 20:30 scheduled"]


def test_it_follows_the_settings_until_somebody_has_entered(after, make_user):
    after(0)
    change_settings(None, nightly_at=time(11))
    after(0)
    assert nights() == ["08 11:00 scheduled"]

    change_settings(None, nightly=False)
    assert nightly.needs_tending()
    after(0)
    assert nights() == []

    change_settings(None, nightly=True, nightly_at=time(21))
    after(0)
    entries.register(planned().id, make_user())
    change_settings(None, nightly=False, nightly_at=time(22))
    after(0)
    assert nights() == ["07 21:00 scheduled"]


def test_a_later_time_does_not_give_tonight_a_second_one(after):
    after(0)
    after(8.75)
    change_settings(None, nightly_at=time(22))
    after(0)
    assert nights() == ["07 20:30 cancelled", "08 22:00 scheduled"]


def test_later_nights_keep_what_staff_changed_and_a_cancelled_night_stays_so(after, make_user):
    staff = make_user(is_staff=True)
    after(0)
    editing.edit(planned().id, staff, name="鹿城夜场", rules={"game": "chuxiong"}, rounds=2)
    rulings.cancel(planned().id, staff, reason="停电")
    after(0)

    assert nights() == ["07 20:30 cancelled", "08 20:30 scheduled"]
    assert (planned().name, planned().rules["game"], planned().round_count) == ("鹿城夜场", "chuxiong", 2)
