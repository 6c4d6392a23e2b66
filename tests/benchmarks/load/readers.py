"""Open tournament pages: each has its own login and connection, and polls as the page's script does."""

import asyncio
import gzip
import re
from contextlib import asynccontextmanager
from itertools import cycle
from random import Random
from time import perf_counter

PERIOD = 3
PATIENCE = 60


class Page:
    """It speaks HTTP by hand, since httpx would take more of the shared cores than the server does."""

    def __init__(self, streams, path, cookie):
        (self._reader, self.writer), self._path, self._cookie = streams, path, cookie
        self._digest, self.updates = "none", 0

    async def poll(self):
        headers = {"Host": "127.0.0.1", "Cookie": self._cookie, "Accept-Encoding": "gzip", "X-Shown": self._digest}
        lines = [f"GET {self._path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items()), "", ""]
        self.writer.write("\r\n".join(lines).encode())
        head = (await self._reader.readuntil(b"\r\n\r\n")).lower()
        if head.startswith(b"http/1.1 204"):
            return
        assert head.startswith(b"http/1.1 200"), head
        body = await self._reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        html = gzip.decompress(body) if b"content-encoding: gzip" in head else body
        self._digest = re.search(rb'"X-Shown": "(\w+)"', html)[1].decode()
        self.updates += 1


@asynccontextmanager
async def opened(ports, path, cookies):
    pages = [
        Page(await asyncio.open_connection("127.0.0.1", port), path, cookie)
        for port, cookie in zip(cycle(ports), cookies, strict=False)
    ]
    try:
        yield pages
    finally:
        for page in pages:
            page.writer.transport.abort()


async def follow(pages, seconds):
    """Returns the latency of every poll. A page has one in flight at most."""
    latencies, start, chance = [], perf_counter(), Random(0)

    async def keep_polling(page, due):
        while due < start + seconds:
            await asyncio.sleep(due - perf_counter())
            sent = perf_counter()
            await asyncio.wait_for(page.poll(), PATIENCE)
            latencies.append(perf_counter() - sent)
            due = max(due + PERIOD, perf_counter())

    await asyncio.gather(*(keep_polling(page, start + chance.uniform(0, PERIOD)) for page in pages))
    return sorted(latencies)
