from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest
from django.db import IntegrityError, connection, transaction

from accounts.common.errors import Conflict
from tables.bots import turns
from tables.live import clock, play
from tables.live import table as live_table
from tables.models import Hand, Move
from tables.snapshot import snapshot
from tests.support.tasks import lose_tasks, work_off


def test_a_process_that_is_behind_catches_up_from_the_log(party):
    table = party()
    behind = live_table.current(table.id)
    for _ in range(6):
        table.step()
    ahead = live_table.current(table.id)
    live_table._cache[table.id] = behind
    assert live_table.current(table.id).state == ahead.state
    live_table._cache.clear()
    assert live_table.current(table.id).state == ahead.state


def test_a_move_judged_on_an_old_cache_is_judged_again(party):
    table = party()
    behind = live_table.current(table.id)
    first = table.users[table.turn[0]]
    table.act(table.turn[0], {"type": "pass"})
    user, turn_id = table.users[table.turn[0]], table.snapshot()["turn_id"]
    live_table._cache[table.id] = behind
    assert play.act(table.id, user, request_id="1", turn_id=turn_id, action={"type": "pass"}).move_count == 2
    live_table._cache[table.id] = behind
    with pytest.raises(Conflict):
        play.act(table.id, first, request_id="2", turn_id=behind.turn_id, action={"type": "pass"})


def test_another_process_follows_a_move_without_a_query(party, django_assert_num_queries):
    table = party()
    behind = live_table.current(table.id)
    table.step()
    ahead = live_table.current(table.id)
    live_table._cache[table.id] = behind
    with django_assert_num_queries(0):
        followed = live_table.follow(table.id, ahead.table.version, msgspec.msgpack.encode(ahead.step))
    for user in table.users:
        assert snapshot(followed, user.pk) | {"server_time": 0} == snapshot(ahead, user.pk) | {"server_time": 0}
    assert live_table.follow(table.id, ahead.table.version + 2, msgspec.msgpack.encode(ahead.step)) is None


def test_a_change_that_is_rolled_back_leaves_no_trace(party):
    table = party()
    before, seat = table.snapshot(), table.turn[0]
    with transaction.atomic():
        clock.set_auto_play(table.id, table.users[seat], on=True)
        live_table.current(table.id)
        transaction.set_rollback(True)
    assert live_table.cached_table(table.id).table.version == before["version"]
    assert lose_tasks() == []


def test_one_request_sent_many_times_at_once_is_one_move(party):
    table = party()
    user, turn_id = table.users[table.turn[0]], table.snapshot()["turn_id"]

    def send(_):
        try:
            return play.act(table.id, user, request_id="1", turn_id=turn_id, action={"type": "pass"}).move_count
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(send, range(6))) == {1}


def test_the_database_itself_refuses_two_moves_with_one_number(party):
    table = party()
    table.step()
    with pytest.raises(IntegrityError):
        Move.objects.create(hand=table.hand, sequence=0, seat=0, action={"type": "pass"})


def test_a_move_takes_few_queries(party, django_assert_max_num_queries):
    table = party()
    user, turn_id = table.users[table.turn[0]], table.snapshot()["turn_id"]
    with django_assert_max_num_queries(4):  # begin, the move, the table, commit
        play.act(table.id, user, request_id="1", turn_id=turn_id, action={"type": "pass"})


def test_a_bot_turn_delivered_twice_is_one_move(party):
    table = party()
    table.act(table.turn[0], {"type": "bid", "value": 3})  # in the bidding, one seat may have two turns running
    clock.set_auto_play(table.id, table.users[table.turn[0]], on=True)
    turns.play_for_bot(table.id)
    turns.play_for_bot(table.id)
    assert Move.objects.filter(source=Move.Source.AUTO_PLAY).count() == 1


def test_a_bot_that_fails_makes_the_cautious_move(party, caplog):
    table = party(people=1, bots=2, ready=False)
    table.row.seats.exclude(bot="").update(bot="no-such-level")
    live_table._cache.clear()
    table.post(0, "ready")
    assert table.finish()["status"] == "finished"
    assert "failed: KeyError" in caplog.text


def test_a_damaged_table_does_not_stop_the_others_at_a_restart(party, caplog):
    damaged, sound = party(), party(people=1, bots=2)
    Hand.objects.filter(table=damaged.id).update(deal={})
    live_table._cache.clear()
    clock.give_time_back()
    work_off()
    assert damaged.id in caplog.text
    assert sound.finish()["status"] == "finished"
