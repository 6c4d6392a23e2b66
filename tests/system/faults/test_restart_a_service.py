import asyncio

import pytest
from redis import Redis

from config.server.redis import SharedChannelLayer
from tables.sockets.heartbeat import heartbeats
from tests.system.faults.audit import a_clock_running_out, audit, await_time_given_back
from tests.system.faults.play import Play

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


def test_sockets_look_for_lost_pushes_as_soon_as_the_link_to_redis_is_back(cluster, monkeypatch):
    async def lose_the_link():
        layer, hurried = SharedChannelLayer(cluster.redis.url()), asyncio.Event()
        monkeypatch.setattr(heartbeats, "hurry", hurried.set)
        await layer.group_add("anyone", await layer.new_channel())
        assert not hurried.is_set()
        cluster.redis.stop()
        cluster.redis.start()
        await asyncio.wait_for(hurried.wait(), 60)
        await layer.flush()

    asyncio.run(lose_the_link())


def test_play_outlives_a_crash_of_postgresql(cluster):
    with Play(cluster) as play:
        restart_under(play, cluster.postgres)
        audit(play)
    assert all(each.process.poll() is None for each in cluster.processes)
