"""Locks in the database hold the rivals until both are inside their transactions, so the races really happen."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from http import HTTPStatus

import pytest

from tables.models import Work
from tests.support.servers import eventually
from tests.system.faults.audit import audit, check_settlements, moves_at
from tests.system.faults.phones import Phone
from tests.system.faults.play import SPEED, Play, next_request, open_table

pytestmark = pytest.mark.slow


def test_every_task_delivered_twice_and_out_of_turn_changes_nothing(cluster):
    def deliver_all_twice():
        tasks = [(f"tables.{work}", table_id) for table_id in [*play.table_ids, play.slow_table] for work in Work]
        for task in [*tasks, ("tournaments.advance", play.tournament_id)]:
            deliver(*task)
            deliver(*task)

    with Play(cluster) as play, cluster.broker() as deliver:
        play.go()
        for _ in range(8):
            deliver_all_twice()
            play.await_a_move_from_everyone()
        play.finish()
        deliver_all_twice()
        audit(play)


def test_two_settlements_of_one_hand_at_once_pay_once(cluster):
    phone = Phone(cluster)
    table_id = open_table([phone], SPEED)
    with cluster.holding("LOCK tables_ledgerentry IN EXCLUSIVE MODE"):
        phone.post(f"tables/{table_id}/auto-play/", on=True)
        eventually(lambda: cluster.held_up() >= 2)  # the sweeper sends the second
    eventually(lambda: phone.look(table_id)["status"] == "finished")
    check_settlements(cluster, table_id)


def race(cluster, first):
    """A move in a web process against its time-out in the worker. Returns which was stored."""
    phones = [Phone(cluster) for _ in range(3)]
    table_id = open_table(phones)
    mover = phones[phones[0].look(table_id)["view"]["turn"][0]]
    request, answers = next_request(mover, mover.look(table_id)), []

    def send():
        return mover.request("POST", f"tables/{table_id}/actions/", json=request)

    with cluster.broker() as deliver, ThreadPoolExecutor() as threads:
        rivals = {
            "player": lambda: answers.append(threads.submit(send)),
            "time_out": lambda: deliver("tables.time_out", table_id),
        }
        cluster.set_deadline(table_id, -60, swept=False)
        with cluster.holding("SELECT 1 FROM tables_table WHERE id = ? FOR UPDATE", table_id):
            if datetime.fromisoformat(mover.look(table_id)["deadline"]) > datetime.now(UTC):
                return None  # the machine stalled, and the time was given back
            for count, start in enumerate([rivals.pop(first), *rivals.values()], 1):
                start()
                eventually(lambda count=count: cluster.held_up() >= count)
    eventually(lambda: cluster.sql("SELECT 1 FROM pg_locks WHERE relation = 'tables_move'::regclass") == [])

    replies = [answers[0].result(), send()]
    [(winner, *_)] = moves_at(cluster, table_id)
    expected = (HTTPStatus.OK, None) if winner == "player" else (HTTPStatus.CONFLICT, "stale_turn")
    assert [(reply.status_code, reply.json()["code"] if reply.is_error else None) for reply in replies] == [
        expected
    ] * 2
    time_outs = cluster.sql("SELECT SUM(time_outs) FROM tables_seat WHERE table_id = ?", table_id)
    assert time_outs == [(int(winner == "time_out"),)]
    return winner


@pytest.mark.parametrize("first", ["player", "time_out"])
def test_of_a_move_and_its_time_out_only_the_first_is_stored_and_the_player_is_told_which(cluster, first):
    eventually(lambda: race(cluster, first) == first)
