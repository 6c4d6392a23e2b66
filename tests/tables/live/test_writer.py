import asyncio
import threading

import pytest
from django.db import connection, transaction
from django.db.models import F

from accounts.common import transactions
from accounts.common.transactions import write_transaction
from tables.live import clock, play, writer
from tables.live.table import cached_table, current
from tables.models import Move, Table
from tests.support.servers import eventually

PASS = {"type": "pass"}
on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL locks rows, not the database")


def pass_at(table, request_id="1"):
    live = current(table.id)
    return table.id, play.move_of(live.to_act[0].user, request_id=request_id, turn_id=live.turn_id, action=PASS)


def offer(*moves):
    """Offers the moves to the writer at once. Returns which of them it stored."""

    async def together():
        return await asyncio.gather(*(writer.try_change(*move) for move in moves))

    return [live is not None for live in asyncio.run(together())]


def test_the_moves_of_several_tables_are_committed_before_they_are_answered(party):
    tables = [party() for _ in range(3)]
    assert offer(*map(pass_at, tables)) == [True] * 3
    for table in tables:
        assert table.hand.moves.get().action == PASS
        assert table.row.version == cached_table(table.id).table.version


def test_a_stale_table_stores_nothing_and_the_others_go_on(party):
    stale, sound = party(), party()
    moves = [pass_at(stale), pass_at(sound)]
    Table.objects.filter(id=stale.id).update(version=F("version") + 1)
    assert offer(*moves) == [False, True]
    assert Move.objects.get().hand == sound.hand


def test_of_two_moves_for_one_turn_only_the_first_is_stored(party):
    table = party()
    assert offer(pass_at(table, "1"), pass_at(table, "2")) == [True, False]
    assert Move.objects.get().request_key.endswith(":1")


def test_a_move_that_the_database_refuses_leaves_no_trace(party):
    table = party()
    before = current(table.id)
    Move.objects.create(hand=table.hand, sequence=0, seat=0, action=PASS)
    assert offer(pass_at(table)) == [False]
    assert table.row.version == cached_table(table.id).table.version == before.table.version


def test_a_move_that_needs_a_query_is_left_to_change(party):
    table = party()
    clock.set_auto_play(table.id, table.users[table.turn[0]], on=True)
    assert offer(pass_at(table)) == [False]
    assert cached_table(table.id).to_act[0].auto_play


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no row locks")
def test_a_locked_table_does_not_hold_up_the_others(party):
    locked, free = party(), party()
    moves = [pass_at(locked), pass_at(free)]
    with transaction.atomic():
        Table.objects.select_for_update().get(id=locked.id)
        assert offer(*moves) == [False, True]


def test_commits_wait_for_more_moves_but_less_in_a_crowd_and_not_among_racing_tables():
    pace = writer.Pace()
    assert [pace.gap_after({table}, at) for table, at in [("a", 0), ("b", 0.05)]] == [0.05, 0.05]
    assert [pace.gap_after({table}, at) for table, at in [("a", 0.1), ("b", 0.11), ("a", 0.12)]] == [0, 0, 0]
    assert pace.gap_after({"a"}, 4) == 0.05
    assert pace.gap_after({f"table {number}" for number in range(50)}, 4.05) == pace.gap_after({"b"}, 4.07) == 0.02


@on_sqlite
def test_moves_go_first_but_other_writers_get_every_second_turn(transactional_db):
    order, threads, lock = [], [], transactions._sqlite_lock

    def write(name):
        with write_transaction(for_moves=name.startswith("move")):
            order.append(name)
        connection.close()

    with write_transaction():
        for name in ("page 1", "page 2", "move 1", "move 2"):
            threads.append(threading.Thread(target=write, args=[name]))
            threads[-1].start()
            eventually(lambda: len(lock._moves) + len(lock._others) == len(threads))
    for thread in threads:
        thread.join()
    assert order == ["move 1", "page 1", "move 2", "page 2"]
