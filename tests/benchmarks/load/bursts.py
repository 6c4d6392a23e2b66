"""Bursts: many people do one thing at the same moment. The baseline is mostly the other tables' moves just before."""

import asyncio
import gzip
import html
import re
from collections import Counter
from contextlib import asynccontextmanager, suppress
from functools import partial
from random import random
from time import perf_counter

import msgspec

from tests.benchmarks.load import report
from tests.benchmarks.load.crowd import PERIOD, keep_trying, open_in_turn, seated
from tests.benchmarks.load.players import EchoTable, Table, echo_seatings, is_browser
from tests.benchmarks.load.wire import FAILURES, Http, Socket

_OTHER_TABLES = 200
_MOVES_TARGET = "p99 150 ms"
_MOST_SECONDS = 60  # we stop waiting for a burst to be served after this

# These are the pages' own timers, in seconds.
_LIVE_POLL = 3
_MATCH_POLL = 1
_BANNER_AFTER_RECONNECTING = 20  # at the latest


async def rounds(stage, size=600, seconds=120):
    """A round of SIZE entrants opens. Then it closes and the next opens. We wait SECONDS at most for each."""
    tournament_id, logins = await stage.seed("plan_tournament", size)
    seatings = await stage.seed("seat_tables", _OTHER_TABLES, browsers=False)
    report.row(f"A round of {size:,} opens, {stage.name}", "", "just before")
    if await _open_round(stage, tournament_id, logins, seatings, seconds):
        await stage.seed("finish_round", tournament_id)  # while the server is down, as it is a long write
        report.row(f"A round of {size:,} closes, and the next opens", "", "just before")
        await _open_round(stage, tournament_id, logins, seatings, seconds)


async def _open_round(stage, tournament_id, logins, seatings, seconds):
    called, seats = [], len(logins) // 3 * 3

    def note_call(text):
        if b"table_ready" in text:
            called.append(perf_counter() - start)

    with stage.site() as site:
        sockets = await open_in_turn(partial(_open_call_socket, site, login, note_call) for login in logins)
        async with _beside_moves(stage, site, seatings):
            start = perf_counter()
            await stage.seed("make_due", tournament_id)
            await _wait_for_all(called, seats, seconds)
            report.row("  called to their tables", report.served(called, seats))
        for socket in sockets:
            socket.abort()
    return len(called) >= seats


async def page(stage, size=600, seconds=12):
    """SIZE entrants open a running tournament's page at once, and keep it open for SECONDS."""
    tournament_id, logins = await stage.seed("plan_tournament", size)
    seatings = await stage.seed("seat_tables", _OTHER_TABLES, browsers=False)
    path, loads, polls, errors = f"/tournaments/{tournament_id}/", [], [], Counter()

    async def keep_open(login):
        with Http(site.address, login | {"Accept-Encoding": "gzip"}) as http:
            url, digest = _live_part(await _insist(http, errors, "GET", path))
            loads.append(perf_counter() - start)
            socket = await keep_trying(partial(_open_call_socket, site, login), errors)
            try:
                await _insist(http, errors, "GET", f"/tournaments/call/?follow={path}")
                while True:
                    await asyncio.sleep(_LIVE_POLL)
                    sent = perf_counter()
                    response = await _insist(http, errors, "GET", url, headers={"X-Shown": digest})
                    polls.append(perf_counter() - sent)
                    if response.status == 200:
                        url, digest = _live_part(response)
            finally:
                socket.abort()

    report.row(f"{size:,} entrants open their page, {stage.name}", "", "just before")
    with stage.site() as site:
        await stage.seed("open_first_round", tournament_id)
        async with _beside_moves(stage, site, seatings):
            start = perf_counter()
            async with _at_once(keep_open, logins):
                await _wait_for_all(loads, size, _MOST_SECONDS)
                for _ in range(seconds):
                    await stage.seed("count_a_hand", tournament_id)
                    await asyncio.sleep(1)
            report.row("  pages shown", report.served(loads, size), "", "5 s")
            report.row(f"  {len(polls):,} polls, with a change each second", report.spread(polls))
            report.row("  requests that were repeated", report.listed(errors))


def _live_part(response):
    text = (gzip.decompress(response.body) if response.header("Content-Encoding") else response.body).decode()
    url, digest = re.search(r'id="live" hx-get="(.*?)".*?"X-Shown": "(\w+)"', text).groups()
    return html.unescape(url), digest


async def reconnect(stage, size=3000, seconds=8):
    """SIZE players lose their tables' sockets, open new ones at once, and then play for SECONDS."""
    report.row(f"{size:,} sockets reconnect, {stage.name}", "", "the echo")
    figures, baseline = ("", ""), None
    if stage.with_baseline:
        with stage.echo() as echo:
            figures, baseline = await _reconnect(echo, echo_seatings(size // 3), EchoTable, seconds)
    seatings = await stage.seed("seat_tables", size // 3, browsers=stage.browsers)
    with stage.site() as site:
        (served, dropped), run = await _reconnect(site, seatings, Table, seconds)
    report.row("  in, with a snapshot", served, figures[0], "10 s")
    report.row("  dropped", dropped, figures[1], "none")
    report.moves("moves just after", run, baseline)


async def _reconnect(site, seatings, kind, seconds):
    times, errors = [], Counter()

    async def come_back(place):
        table, seat = place
        await keep_trying(partial(table.connect, seat), errors)
        times.append(perf_counter() - start)
        if is_browser(table.logins[seat]):
            await asyncio.sleep(_BANNER_AFTER_RECONNECTING * random())
            with Http(site.address, table.logins[seat] | {"HX-Current-URL": f"/t/{table.id}/"}) as http:
                await _insist(http, errors, "GET", "/tournaments/call/")

    async with seated(site, seatings, kind) as crowd:
        places = [(table, seat) for table in crowd.tables for seat in range(3)]
        for table in crowd.tables:
            table.disconnect()
        start = perf_counter()
        async with _at_once(come_back, places):
            await _wait_for_all(times, len(places), _MOST_SECONDS)
            return (report.served(times, len(places)), report.listed(errors)), await crowd.play(seconds)


async def match(stage, size=60, seconds=_MOST_SECONDS):
    """SIZE people ask for a quick match at once. We wait SECONDS at most."""
    logins = await stage.seed("new_logins", size // 3 * 3, browsers=stage.browsers)
    seatings = await stage.seed("seat_tables", _OTHER_TABLES, browsers=False)
    times, errors = [], Counter()

    async def find_table(login):
        with Http(site.address, login) as http:
            await (_match_on_page if stage.browsers else _match_by_api)(partial(_insist, http, errors))
        times.append(perf_counter() - start)

    report.row(f"{size:,} ask for a quick match, {stage.name}", "", "just before")
    with stage.site() as site:
        async with _beside_moves(stage, site, seatings):
            start = perf_counter()
            async with _at_once(find_table, logins) as tasks:
                await asyncio.wait(tasks, timeout=seconds)
            report.row("  seated", report.served(times, len(logins)), "", "2 s" if size <= 60 else "10 s")
            report.row("  requests that were repeated", report.listed(errors))


async def _match_on_page(ask):
    url = (await ask("POST", "/match/join/classic/")).header("Location")
    if not url.startswith("/t/"):
        await ask("GET", url)
    while not url.startswith("/t/"):
        await asyncio.sleep(_MATCH_POLL)
        url = (await ask("GET", "/match/progress/")).header("HX-Redirect") or url


async def _match_by_api(ask):
    response = await ask("POST", "/api/v1/match/", b'{"game": "classic"}')
    while not msgspec.json.decode(response.body)["table"]:
        await asyncio.sleep(_MATCH_POLL)
        response = await ask("GET", "/api/v1/match/")


async def overload(stage, size=600, seconds=10):
    """SIZE people ask for the front page again and again for SECONDS, waiting only when they are told to."""
    logins = await stage.seed("new_logins", size)
    seatings = await stage.seed("seat_tables", _OTHER_TABLES, browsers=False)
    pages, refusals, errors, threads = [], [], Counter(), []

    async def keep_asking(login):
        with Http(site.address, login) as http:
            while True:
                sent, pause = perf_counter(), 1
                try:
                    response = await http.ask("GET", "/")
                except FAILURES:
                    errors["dropped"] += 1
                except asyncio.CancelledError:
                    errors.update(["waiting over 5 s at the end"] * (perf_counter() > sent + 5))
                    raise
                else:
                    pause = int(response.header("Retry-After") or 0)
                    if response.status == 200 or (response.status == 503 and pause):
                        (refusals if pause else pages).append(perf_counter() - sent)
                    else:
                        errors[f"of {response.status}"] += 1
                await asyncio.sleep(pause * (1 + random()))

    report.row(f"{size:,} people flood the front page, {stage.name}", "", "just before")
    with stage.site() as site:
        async with _beside_moves(stage, site, seatings):
            threads_before = site.threads()
            async with _at_once(keep_asking, logins):
                for _ in range(seconds):
                    await asyncio.sleep(1)
                    threads.append(site.threads())
            report.row("  most threads", max(threads), threads_before, "bounded")
            report.row(f"  {len(pages):,} pages shown", report.spread(pages))
            report.row(f"  {len(refusals):,} refused with 503 and Retry-After", report.spread(refusals), "", "quick")
            report.row("  other outcomes", report.listed(errors), "", "none")


@asynccontextmanager
async def _beside_moves(stage, site, seatings):
    """Other tables play during the block, and for a moment after it. Their moves are then reported."""
    async with seated(site, seatings) as crowd:
        await crowd.play(PERIOD / 2)
        quiet = await crowd.play(PERIOD) if stage.with_baseline else None
        async with crowd.playing() as run:
            yield
            await asyncio.sleep(1)
    report.moves(f"moves at {len(seatings)} other tables", run, quiet, _MOVES_TARGET)


@asynccontextmanager
async def _at_once(act, people):
    """Starts `act` for each person, and yields the tasks. Those that outlast the block are cancelled."""
    tasks = []
    try:
        for number, person in enumerate(people):
            tasks.append(asyncio.create_task(act(person)))
            if number % 10 == 0:
                await asyncio.sleep(0)  # or the client would be late with the other tables' moves
        yield tasks
    finally:
        for task in tasks:
            task.cancel()
        for task in tasks:
            with suppress(asyncio.CancelledError):
                await task


async def _wait_for_all(served, expected, seconds):
    for _ in range(10 * seconds):
        if len(served) >= expected:
            return
        await asyncio.sleep(0.1)


async def _insist(http, errors, *request, **options):
    """Repeats a request until it succeeds, and counts the failures."""
    while True:
        try:
            response = await http.ask(*request, **options)
        except FAILURES:
            errors["dropped"] += 1
            await asyncio.sleep(1)
        else:
            if response.status < 400:
                return response
            errors[f"of {response.status}"] += 1
            await asyncio.sleep(int(response.header("Retry-After") or 1))


async def _open_call_socket(site, login, on_message=lambda _text: None):
    """Every page but a table's has this socket."""
    return await Socket.open(site.address, "/ws/v1/me/?page", login, on_message)
