import time

import pytest

from tests.support.servers import eventually
from tests.system.faults.audit import a_clock_running_out, audit, await_time_given_back, sources_of_moves
from tests.system.faults.phones import Phone
from tests.system.faults.play import Play, open_table
from tests.system.faults.sites import has_ended

pytestmark = pytest.mark.slow


def test_the_embedded_server_carries_on_and_gives_the_time_back(server):
    with Play(server) as play:
        thinker = play.wait_until(server.thinker)
        play.go()
        with a_clock_running_out(play):
            server.kill()
        eventually(lambda: has_ended(thinker))
        server.start()
        await_time_given_back(play)
        audit(play)


def test_players_move_to_another_web_process_and_with_all_dead_the_worker_times_nobody_out(cluster):
    with Play(cluster) as play:
        play.go()
        cluster.webs[0].kill()
        play.await_a_move_from_everyone()
        with a_clock_running_out(play):
            cluster.webs[1].kill()
        cluster.webs[0].start()
        await_time_given_back(play)
        audit(play)


def test_a_settlement_cut_off_inside_its_transaction_and_work_that_fell_due_without_beat_are_done_once(cluster):
    unsettled = "SELECT COUNT(*) FROM tables_hand WHERE ended_at IS NOT NULL AND settled_at IS NULL"
    ledger = "SELECT COUNT(*) FROM tables_ledgerentry"
    settling = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'tables_ledgerentry'::regclass"
    with Play(cluster) as play:
        with cluster.holding("LOCK tables_ledgerentry IN EXCLUSIVE MODE"):
            entries = cluster.sql(ledger)
            play.go()
            play.wait_until(lambda: cluster.sql(settling))
            cluster.worker.kill()
        assert cluster.sql(ledger) == entries
        assert cluster.sql(unsettled) != [(0,)]

        cluster.beat.kill()
        cluster.worker.start()
        absentee = Phone(cluster)
        table_id = open_table([absentee])
        play.wait_until(lambda: 0 in absentee.look(table_id)["view"]["turn"])
        cluster.set_deadline(table_id, -60)
        cluster.beat.start()
        play.wait_until(lambda: times_out(cluster, table_id))
        audit(play)


def times_out(site, table_id):
    if "time_out" in sources_of_moves(site, table_id):
        return True
    site.set_deadline(table_id, -60)  # again, since a stall of the machine gives the time back
    time.sleep(1)
    return False
