"""The channel layer on a real Redis. Each layer has its own connections, as each process does."""

import asyncio

import pytest
from redis import Redis

from config.server.redis import SharedChannelLayer
from tests.support import services
from tests.support.requirements import require
from tests.support.servers import eventually


@pytest.fixture(scope="module")
def url():
    require(services.are_installed(), "PostgreSQL or Redis is not installed")
    with services.Redis() as redis:
        yield redis.url()


async def join(url, layer, group, *, listeners):
    channel = await layer.new_channel()
    await layer.group_add(group, channel)
    with Redis.from_url(url) as redis:
        eventually(lambda: redis.pubsub_numsub(f"dizhu__group__{group}")[0][1] == listeners)
    return channel


def test_a_message_is_published_only_if_another_process_listens(url):
    async def hear():
        own, other = SharedChannelLayer(url), SharedChannelLayer(url)
        alone = await join(url, own, "alone", listeners=1)
        await join(url, own, "shared", listeners=1)
        shared, theirs = await join(url, other, "shared", listeners=2), await join(url, other, "theirs", listeners=1)
        own.send_to_other_processes([(group, {"type": group}) for group in ("alone", "shared", "theirs")])
        own.group_send_now("alone", {"type": "later"})
        heard = [await own.receive(alone), await other.receive(shared), await other.receive(theirs)]
        await asyncio.gather(own.flush(), other.flush())
        return [message["type"] for message in heard]

    assert asyncio.run(asyncio.wait_for(hear(), 30)) == ["later", "shared", "theirs"]


def test_leaving_a_group_leaves_no_subscription(url):
    async def come_and_go():
        layer = SharedChannelLayer(url)
        channel = await join(url, layer, "left", listeners=1)
        await layer.group_discard("left", channel)
        with Redis.from_url(url) as redis:
            eventually(lambda: not redis.pubsub_channels())
        assert not layer.channels
        await layer.flush()

    asyncio.run(come_and_go())
