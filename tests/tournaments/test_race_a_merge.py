"""A guest logs in to their account just as a round, or a quick match, seats them."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from accounts.clubs.services.members import add_member
from accounts.models import User
from accounts.services.merging import merge_guest
from tables.games import MODES
from tables.matching.models import Ticket
from tables.matching.services import matchmaker, tickets
from tables.services import directing
from tests.support.servers import eventually
from tournaments.services import director, opening, schedule

pytestmark = pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one lock, so no deadlock")


def start_waiting_merge(pool, guest, account):
    """Returns once the merge waits for a lock that the caller holds."""

    def merge():
        try:
            merge_guest(guest, account)
        finally:
            connection.close()

    def is_waiting():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))")
            return cursor.fetchone()

    merging = pool.submit(merge)
    eventually(is_waiting)
    return merging


def test_a_merge_waits_for_the_start_and_takes_over_the_seat(plan_night, make_user):
    night = plan_night(3)
    night.check_in(*night.players)
    guest, account = night.players[0], make_user()
    User.objects.filter(pk=guest.pk).update(is_guest=True)
    add_member(night.club, account)
    with ThreadPoolExecutor(1) as pool:
        with schedule.locked(night.id) as tournament:
            merging = start_waiting_merge(pool, guest, account)
            director.prepare_to_start(tournament)
            opening.begin(tournament, opening.draw(tournament))
        merging.result()
    assert night.seated() == {account, *night.players[1:]}


def test_a_merge_waits_for_the_matchmaker_and_takes_over_the_seat(transactional_db, make_user):
    guest, account, mode = make_user(is_guest=True), make_user(), MODES["classic", "full"]
    tickets.join(guest, mode)
    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            ticket = Ticket.objects.select_for_update().get()
            merging = start_waiting_merge(pool, guest, account)
            matchmaker.open_tables([list(directing.lock_players([guest.pk]).values())], {guest.pk: ticket}, mode)
        merging.result()
    assert tickets.poll(account).table == account.seats.get().table
