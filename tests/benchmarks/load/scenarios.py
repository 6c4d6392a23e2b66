"""What is measured. Each scenario prints its figures beside a baseline from the same run."""

import asyncio
from dataclasses import dataclass
from importlib import import_module
from statistics import median
from time import perf_counter

import httpx
from prometheus_client.parser import text_string_to_metric_families

from tests.benchmarks.load.crowd import PERIOD, EchoTable, play, seated
from tests.benchmarks.load.readers import follow, opened


@dataclass
class Run:
    latencies: list
    cpu_seconds: float
    seconds: float
    unit: str = "move"

    @property
    def cpu_ms(self):
        return 1000 * self.cpu_seconds / len(self.latencies)

    def percentile_ms(self, percent):
        return 1000 * self.latencies[min(len(self.latencies) * percent // 100, len(self.latencies) - 1)]

    def __str__(self):
        p50, p99, worst = map(self.percentile_ms, (50, 99, 100))
        rate = len(self.latencies) / self.seconds
        work = f"{rate:4.0f} {self.unit}s/s, {self.cpu_ms:5.2f} CPU-ms a {self.unit}"
        return f"{work}, p50 {p50:.1f} p99 {p99:.1f} max {worst:.0f} ms"


async def cost(stage, tables=200, seconds=20):
    """CPU for a person's move, and for a bot's turn without its thinking."""
    baseline = await _baseline(stage, tables, seconds)
    seating = await _in_database("seat_tables", tables)
    with stage.site() as site:
        async with seated(site.ports, seating) as crowd:
            people = await _measure(site, crowd, seconds)
    print(f"people    {people}: {people.cpu_ms / baseline.cpu_ms:.2f} × baseline CPU")

    seating = await _in_database("seat_tables", tables // 3, people=1)
    with stage.site(pace=1) as site:
        async with seated(site.ports, seating) as crowd:
            await play(crowd, PERIOD)
            before = await _in_database("count_bot_moves")
            mixed = await _measure(site, crowd, seconds, warm_up=0)
            turns = await _in_database("count_bot_moves") - before
    bot_ms = (1000 * mixed.cpu_seconds - people.cpu_ms * len(mixed.latencies)) / turns
    print(f"bots      {turns} turns, {bot_ms:.2f} CPU-ms each: {bot_ms / people.cpu_ms:.2f} × a person's move")


async def latency(stage, tables=1000, seconds=20, period=5):
    """From a move to the last seat's update, and memory for each open socket."""
    baseline = await _baseline(stage, tables, seconds, period)
    seating = await _in_database("seat_tables", tables)
    with stage.site() as site:
        async with seated(site.ports, seating[:10]):  # so that what is loaded once is not counted against sockets
            await asyncio.sleep(1)
        empty = site.web_megabytes()
        async with seated(site.ports, seating) as crowd:
            await asyncio.sleep(2)
            kilobytes = 1024 * (site.web_megabytes() - empty) / (3 * tables)
            run = await _measure(site, crowd, seconds, period)
    print(f"people    {run}: {run.percentile_ms(99) / baseline.percentile_ms(99):.1f} × baseline p99")
    print(f"memory    {kilobytes:.0f} KB for each of {3 * tables} idle sockets, with its share of the table")


async def ceiling(stage, tables=1000, seconds=20):
    """The same at a move every four seconds. Raise --tables until p99 passes 100 ms."""
    await latency(stage, tables, seconds, PERIOD)


async def soak(stage, tables=1000, seconds=600):
    """Memory minute by minute, and the collector's longest pause."""
    await _baseline(stage, tables, 20, 5)
    seating = await _in_database("seat_tables", tables)
    with stage.site() as site:
        async with seated(site.ports, seating) as crowd:
            for minute in range(1, seconds // 60 + 1):
                print(
                    f"minute {minute:2} {await _measure(site, crowd, 60, 5, warm_up=0)}, {site.web_megabytes():.0f} MB"
                )
        cookies = await _in_database("operator_cookies")
        pause = max([await _longest_pause(port, cookies) for port in site.ports])
    print(f"collector {1000 * pause:.0f} CPU-ms in its longest pause")


async def history(stage, tables=200, seconds=20):
    """The same work with ten times the stored hands; the smaller history is the baseline."""
    for hands in (100_000, 1_000_000):
        veteran, token = await _in_database("store_history", hands)
        seating = await _in_database("seat_tables", tables)
        with stage.site() as site:
            async with seated(site.ports, seating) as crowd:
                print(f"{hands:9,} hands: {await _measure(site, crowd, seconds)}")
            url, headers = f"http://127.0.0.1:{site.ports[0]}", {"Authorization": f"Bearer {token}"}
            async with httpx.AsyncClient(base_url=url, headers=headers) as http:
                paths = ("/lobby/", "/api/v1/me/", f"/players/{veteran}/", "/api/v1/me/history/", "/leaderboard/")
                pages = {path: await _median_ms(http.get, path) for path in paths}
            async with httpx.AsyncClient(base_url=url, cookies=await _in_database("operator_cookies")) as http:
                pages |= {path: await _median_ms(http.get, path) for path in ("/admin/", "/metrics")}
            sweep = await _in_database("time_sweep")
        print(" " * 17 + ", ".join(f"{name} {ms:.2f} ms" for name, ms in {**pages, "a sweep": sweep}.items()))


async def pages(stage, readers=None, tables=20, seconds=12):
    """All the entrants of a running tournament keep its page open: 60, and then 600."""
    for count in [readers] if readers else [60, 600]:
        tournament_id, cookies = await _in_database("start_tournament", count)
        path = f"/tournaments/{tournament_id}/"
        print(f"{count} open pages")
        with stage.baseline() as echo:
            async with opened(echo.ports, path, cookies) as tabs:
                baseline = await _measure_polls(echo, tabs, seconds)
        print(f"baseline  {baseline}")
        seating = await _in_database("seat_tables", tables)
        with stage.site() as site:
            async with opened(site.ports, path, cookies) as tabs, seated(site.ports, seating) as crowd:
                await follow(tabs, PERIOD)
                before = site.cpu_seconds()
                await asyncio.sleep(seconds)
                idle = (site.cpu_seconds() - before) / seconds
                print(f"no polls  {idle:.0%} of a core, which the figures below leave out")
                quiet = await _measure_polls(site, tabs, seconds, idle)
                print(f"unchanged {quiet}: {quiet.cpu_ms / baseline.cpu_ms:.1f} × baseline CPU")
                changes = asyncio.create_task(_change_every_second(tournament_id))
                busy = await _measure_polls(site, tabs, seconds, idle)
                print(f"changing  {busy}: {busy.cpu_ms / baseline.cpu_ms:.1f} × baseline CPU")
                moves, _polls = await asyncio.gather(play(crowd, seconds), follow(tabs, seconds))
                changes.cancel()
                print(f"          {min(tab.updates for tab in tabs)} updates reached the page that had fewest")
                print(
                    f"          moves at {tables} other tables meanwhile: p50 {1000 * median(moves):.0f} ms, ", end=""
                )
                print(f"max {1000 * max(moves):.0f} ms; {site.web_megabytes():.0f} MB")


async def _change_every_second(tournament_id):
    while True:
        await _in_database("count_a_hand", tournament_id)
        await asyncio.sleep(1)


async def _measure_polls(servers, tabs, seconds, idle=0):
    await follow(tabs, PERIOD)
    before, start = servers.cpu_seconds(), perf_counter()
    latencies = await follow(tabs, seconds)
    took = perf_counter() - start
    return Run(latencies, servers.cpu_seconds() - before - idle * took, took, "poll")


async def _baseline(stage, tables, seconds, period=PERIOD):
    with stage.baseline() as echo:
        async with seated(echo.ports, [(f"t{n}", "abc") for n in range(tables)], EchoTable) as crowd:
            run = await _measure(echo, crowd, seconds, period)
    print(f"baseline  {run}")
    return run


async def _measure(servers, crowd, seconds, period=PERIOD, warm_up=PERIOD):
    await play(crowd, warm_up, period)
    before = servers.cpu_seconds()
    latencies = await play(crowd, seconds, period)
    return Run(latencies, servers.cpu_seconds() - before, seconds)


async def _median_ms(get, path):
    times = []
    for _ in range(100):
        start = perf_counter()
        (await get(path)).raise_for_status()
        times.append(perf_counter() - start)
    return 1000 * median(times)


async def _longest_pause(port, cookies):
    async with httpx.AsyncClient(cookies=cookies, timeout=60) as http:
        response = (await http.get(f"http://127.0.0.1:{port}/metrics")).raise_for_status()
    families = {family.name: family for family in text_string_to_metric_families(response.text)}
    return families["dizhu_longest_gc_pause_seconds"].samples[0].value


async def _in_database(function, *arguments, **options):
    """`seeding` imports models, so it can be loaded only once the stage has set Django up."""
    seeding = import_module("tests.benchmarks.load.seeding")
    return await asyncio.to_thread(getattr(seeding, function), *arguments, **options)
