"""A ban or a deletion races the account's own requests, in real threads and transactions."""

import secrets
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import connection

from accounts.common.errors import Refused
from accounts.sanctions import services
from accounts.services import deletion
from tables.games import MODES
from tables.live import clock, play
from tables.live.table import current
from tables.matching.models import Ticket
from tables.matching.services import tickets
from tables.models import Seat, Table
from tables.services import directing, rooms, seating

TERMS = rooms.Terms(rules={"game": "classic"})


@pytest.fixture(params=["ban", "deletion"])
def close(request, transactional_db, make_user):
    admin = make_user(is_staff=True, is_superuser=True)
    return deletion.delete if request.param == "deletion" else lambda user: services.impose(admin, user, "ban", "作弊")


def ways_in(user, make_user):
    """Each runs as a request that was authenticated while the account was still open."""
    room = rooms.open_room(make_user(), TERMS).table.id
    playing = rooms.play_bots(user, TERMS).table.id
    return [
        lambda: rooms.open_room(user, TERMS),
        lambda: rooms.play_bots(user, TERMS),
        lambda: seating.join(room, user),
        lambda: seating.join(playing, user),
        lambda: clock.set_auto_play(playing, user, on=False),
        lambda: play.act(
            playing, user, request_id=secrets.token_hex(8), turn_id=current(playing).turn_id, action={"type": "pass"}
        ),
        lambda: tickets.join(user, MODES["classic", "full"]),
    ]


def holdings(user):
    seats = Seat.objects.filter(user=user, auto_play=False).exclude(table__status=Table.Status.FINISHED)
    return [*seats, *Ticket.objects.filter(user=user, table=None)]


def test_a_request_that_comes_second_is_refused(close, make_user):
    user = make_user()
    requests = ways_in(user, make_user)
    close(type(user).objects.get(pk=user.pk))
    for request in requests:
        with pytest.raises(Refused):
            request()
    assert holdings(user) == []


def test_no_race_leaves_a_seat_without_auto_play(close, make_user):
    def run(work):
        gate.wait()
        try:
            with suppress(Refused):
                work()
        finally:
            connection.close()

    for _ in range(4):
        user = make_user()
        stored = type(user).objects.get(pk=user.pk)
        racers = [*ways_in(user, make_user), lambda stored=stored: close(stored)]
        gate = threading.Barrier(len(racers))
        with ThreadPoolExecutor(len(racers)) as pool:
            list(pool.map(run, racers))
        user.refresh_from_db()
        assert (user.is_active, holdings(user)) == (False, [])


def test_an_events_table_opens_with_a_closed_account_on_auto_play(close, make_user):
    gone, other = make_user(), make_user()
    close(gone)
    live = directing.open_table(TERMS, [gone, other, None])
    assert [seat.auto_play for seat in live.people] == [True, False]
