from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.clubs.services.clubs import create_club
from tests.support.night import Night
from tests.support.tasks import lose_tasks, work_off


@pytest.fixture
def wait():
    """Stops the clock. `wait(seconds)` moves it on and lets the server do what has fallen due."""
    with time_machine.travel(timezone.now(), tick=False) as clock:

        def move_on(seconds):
            clock.shift(timedelta(seconds=seconds))
            work_off()

        yield move_on


@pytest.fixture
def plan_night(transactional_db, settings, make_user, api_client, wait):
    """`plan_night(players=7, format="knockout")` is a club's tournament, 10 minutes away, that nobody has entered."""
    settings.DIZHU_PACE = 0
    lose_tasks()

    def plan(players=0, **terms):
        organiser = make_user()
        night = Night(create_club(organiser, "周五牌友会"), organiser, make_user, api_client, wait, terms)
        for _ in range(players):
            night.add_member()
        return night

    return plan


@pytest.fixture
def start_night(plan_night):
    """The same with everybody checked in, and the first round dealt."""

    def start(players, **terms):
        night = plan_night(players, **terms)
        night.check_in(*night.players)
        night.wait(Night.LEAD)
        return night

    return start
