"""Whether a busy day of the daily slows live tables: at its peak, and while the day is closed."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack
from functools import partial
from importlib import import_module
from random import choice, random
from time import perf_counter

import msgspec

from tests.benchmarks.load import report
from tests.benchmarks.load.crowd import open_in_turn, seated
from tests.benchmarks.load.experts import TimedTable
from tests.benchmarks.load.players import Seating, Table, decode_view
from tests.benchmarks.load.wire import Http

# Of a day's players. Six deals take a quarter of an hour, and a sixth of the day's players come in its busiest hour.
_AT_ONCE, _GAVE_UP = 0.04, 0.15
_PAGES_A_SECOND = 0.0005
_LIVE_TABLES, _EXPERT_TABLES = 200, 20
_WARM_UP_SECONDS = 8


class DailyTable(Table):
    """Its player makes a third of their moves at random. If all played alike, the experts would never have to think."""

    def _choose(self):
        if (move := super()._choose()) and random() < 1 / 3:
            view = decode_view(self._latest[0].view)
            leads = view.phase == "play" and view.to_beat is None
            move[1]["action"] = {"type": "play", "cards": [choice(view.playable)]} if leads else {"type": "pass"}
        return move


async def daily(stage, size=10_000, seconds=20):
    """Live tables on a day with SIZE daily players: 4% play at once, 15% have given up, and the rest have finished."""
    seeding = import_module("tests.benchmarks.load.daily_seeding")  # it imports models
    report.row(f"A day with {size:,} daily players, {stage.name}", "", "without them")
    live = await stage.seed("seat_tables", min(_LIVE_TABLES, size), browsers=False)
    against_experts = await stage.seed("seat_tables", _EXPERT_TABLES, browsers=False, bots=["expert"] * 2)
    measure = partial(_measure_live_tables, live, against_experts)
    baseline = None, []
    if stage.with_baseline:
        with stage.site() as site:
            baseline = await measure(site, partial(asyncio.sleep, seconds))

    at_once, gave_up = max(1, round(size * _AT_ONCE)), round(size * _GAVE_UP)
    await asyncio.to_thread(seeding.store_tries, max(0, size - at_once - gave_up), gave_up)
    logins = await stage.seed("new_logins", at_once)
    with stage.site() as site:
        seatings = await open_in_turn(partial(_begin, site, login) for login in logins)
        page_times, statuses = [], Counter()
        read = partial(_read_standings, site, logins[0], max(1, size * _PAGES_A_SECOND), seconds, page_times, statuses)
        async with seated(site, seatings, DailyTable) as crowd, crowd.playing(1) as run:
            _report("at the peak", await measure(site, read), baseline)
        report.moves("the daily's own moves", run, None)
        report.row("  the standings page", report.spread(page_times), "", report.listed(statuses))

        closing = await measure(site, partial(asyncio.to_thread, seeding.close_day))
        _report(f"while the day closes, in {closing[0].seconds:.0f} s", closing, baseline)


async def _measure_live_tables(live, against_experts, site, work):
    """Returns the `Run` of people's tables, and how late the experts of other tables were, while `work` ran."""
    async with AsyncExitStack() as stack:
        people = await stack.enter_async_context(seated(site, live))
        practising = await stack.enter_async_context(seated(site, against_experts, TimedTable))
        await stack.enter_async_context(practising.playing(1))
        await people.play(_WARM_UP_SECONDS)
        for table in practising.tables:
            table.delays.clear()
        async with people.playing() as run:
            await work()
        return run, [delay for table in practising.tables for delay in table.all_delays()]


def _report(when, measured, baseline):
    report.moves(f"live moves {when}", measured[0], baseline[0], "level")
    report.row("    live experts are late by", report.spread(measured[1]), report.spread(baseline[1]), "on time")


async def _begin(site, login):
    with Http(site.address, login) as http:
        while True:
            response = await http.ask("POST", "/api/v1/daily/", b'{"game": "classic"}')
            if response.status != 503:
                break
            await asyncio.sleep(random())
    assert response.status == 200, response.body
    return Seating(msgspec.json.decode(response.body)["id"], [login])


async def _read_standings(site, login, per_second, seconds, times, statuses):
    with Http(site.address, login) as http:
        ends_at = perf_counter() + seconds
        while (sent := perf_counter()) < ends_at:
            statuses[f"of status {(await http.ask('GET', '/daily/')).status}"] += 1
            times.append(perf_counter() - sent)
            await asyncio.sleep(1 / per_second - times[-1])
