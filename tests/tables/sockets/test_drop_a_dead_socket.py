"""A socket that ends with no close frame had gone silent some time before."""

import asyncio
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.testing import WebsocketCommunicator
from django.utils import timezone

from tables.live import presence
from tables.sockets.calls import CallConsumer
from tables.sockets.table import TableConsumer


@async_to_sync
async def open_wait_and_close(user, table_id, wait, code):
    sockets = [WebsocketCommunicator(consumer.as_asgi(), "/") for consumer in (TableConsumer, CallConsumer)]
    for socket in sockets:
        socket.scope.update(user=user, language="en", url_route={"kwargs": {"table_id": table_id}})
        socket.scope["write"] = (written := asyncio.Queue()).put_nowait
        assert (await socket.connect(timeout=30))[0]
        await asyncio.wait_for(written.get(), 30)
    await sync_to_async(wait)(15)
    presence.mark_on_site([user.pk])  # as a heartbeat does, whether or not the client is still there
    for socket in sockets:
        await socket.disconnect(code, timeout=30)


@pytest.mark.parametrize(("code", "seconds_ago"), [(1000, 0), (1006, 10)])
def test_only_a_dropped_socket_dates_its_player_back(party, wait, code, seconds_ago):
    table = party(ready=False)
    seat, user = table.row.seats.first(), table.users[0]
    open_wait_and_close(user, table.id, wait, code)
    then = timezone.now() - timedelta(seconds=seconds_ago)
    assert (presence.last_seen(seat), presence.last_on_site_of([user.pk])) == (then, {user.pk: then})
