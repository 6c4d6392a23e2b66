import pytest
from redis import Redis

from tests.faults.audit import a_clock_running_out, audit, await_time_given_back
from tests.faults.play import Play

pytestmark = pytest.mark.slow


def restart_under(play, service):
    play.go()
    with a_clock_running_out(play):
        service.stop()
    service.start()
    await_time_given_back(play)


def test_play_outlives_redis_and_all_its_data(cluster):
    with Play(cluster) as play, Redis.from_url(cluster.redis.url()) as redis:
        redis.set("before", 1)
        restart_under(play, cluster.redis)
        assert not redis.exists("before")
        audit(play)
    assert all(each.process.poll() is None for each in cluster.processes)


def test_play_outlives_a_crash_of_postgresql(cluster):
    with Play(cluster) as play:
        restart_under(play, cluster.postgres)
        audit(play)
    assert all(each.process.poll() is None for each in cluster.processes)
