import asyncio
import threading

from asgiref.sync import async_to_sync

from config.server.local_layer import ThreadSafeChannelLayer


def test_a_message_from_another_thread_wakes_the_reader():
    async def read():
        layer = ThreadSafeChannelLayer()
        channel = await layer.new_channel()
        await layer.group_add("table", channel)
        threading.Timer(0.05, async_to_sync(layer.group_send), ["table", {"version": 1}]).start()
        return await asyncio.wait_for(layer.receive(channel), 30)

    assert asyncio.run(read()) == {"version": 1}


def test_a_reader_that_falls_behind_keeps_the_newest_messages():
    async def read():
        layer = ThreadSafeChannelLayer(capacity=2)
        channel = await layer.new_channel()
        for version in range(5):
            await layer.send(channel, {"version": version})
        return [(await layer.receive(channel))["version"] for _ in range(2)]

    assert asyncio.run(read()) == [3, 4]


def test_nothing_is_kept_for_a_socket_that_has_gone():
    layer = ThreadSafeChannelLayer()

    async def socket():
        channel = await layer.new_channel()
        await layer.group_add("table", channel)
        await layer.group_discard("table", channel)

    asyncio.run(socket())
    assert (layer._mailboxes, layer._groups) == ({}, {})
