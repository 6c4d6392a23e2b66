"""A link with delay, and a thumb that taps everything twice."""

import asyncio
import threading
import time
from contextlib import contextmanager, suppress
from types import SimpleNamespace

SECOND_TAP_MS = 180


@contextmanager
def slow_link(server, *, round_trip=0.5):
    """Yields what a `Phone` takes for its server. Sockets are delayed too, which Chromium's own throttling omits."""
    loop, started, link = asyncio.new_event_loop(), threading.Event(), SimpleNamespace()

    async def carry(reader, writer):
        def deliver(data):
            with suppress(OSError, RuntimeError):
                writer.write(data) if data else writer.close()

        data = True
        while data:
            data = b""
            with suppress(OSError):
                data = await reader.read(1 << 16)
            loop.call_later(round_trip / 2, deliver, data)

    async def connect(from_phone, to_phone):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", server.port)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(carry(from_phone, to_server), carry(from_server, to_phone))
        to_phone.close()
        to_server.close()

    async def serve():
        link.stop = asyncio.Event()
        listener = await asyncio.start_server(connect, "127.0.0.1", 0)
        link.url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        started.set()
        await link.stop.wait()
        listener.close()

    def run():
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(serve())

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    started.wait()
    try:
        yield link
    finally:
        loop.call_soon_threadsafe(link.stop.set)
        thread.join()


def tap_twice(target):
    """The second tap lands on the same spot, whatever is there by then."""
    target.scroll_into_view_if_needed()
    target.tap(trial=True)
    box = target.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    # Playwright's own taps wait for a navigation to end, which a thumb does not.
    touch = target.page.context.new_cdp_session(target.page)
    for tap in range(2):
        time.sleep(tap * SECOND_TAP_MS / 1000)
        touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": spot[0], "y": spot[1]}]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    touch.detach()
