from datetime import timedelta

import pytest
import time_machine
from django.db.models import F
from django.utils import timezone

from tables.models import Table
from tests.support.party import Party
from tests.support.tasks import lose_tasks, work_off


@pytest.fixture(autouse=True)
def _real_commits_and_no_pauses(request, settings):
    if {"db", "transactional_db"} & set(request.fixturenames):
        request.getfixturevalue("transactional_db")
    settings.DIZHU_PACE = 0
    lose_tasks()


@pytest.fixture
def wait():
    """Stops the clock. `wait(seconds)` moves it on and lets the server do what has fallen due."""
    with time_machine.travel(timezone.now(), tick=False) as clock:

        def move_on(seconds):
            clock.shift(timedelta(seconds=seconds))
            work_off()

        yield move_on


@pytest.fixture
def party(transactional_db, make_user, api_client):
    """`party(people=1, bots=2, hands=3, rules={...})` is a table that has started, unless `ready=False`.

    A test that holds only for ordinary cards fixes its first deal with `seed=1`.
    """

    def gather(people=3, *, ready=True, rules=None, seed=None, **terms):
        users = [make_user() for _ in range(people)]
        table = Party(users, api_client, rules={"game": "classic", **(rules or {})}, **{"hands": 1, **terms})
        if seed is not None:
            Table.objects.filter(id=table.id).update(next_seed=f"{seed:064x}", version=F("version") + 1)
        if ready:
            for seat in range(people):
                table.post(seat, "ready")
        return table

    return gather
