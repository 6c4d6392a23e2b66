"""Whether the experts' thinking makes other turns late."""

import asyncio
from contextlib import AsyncExitStack
from datetime import datetime
from time import time

from tests.benchmarks.load import report
from tests.benchmarks.load.crowd import seated
from tests.benchmarks.load.players import Table, decode_view

_BOT_PAUSE = 1.2  # a bot's turn falls due so many seconds after it opens
_SHORT_CLOCK = 2
_WATCHED_TABLES = 20
_WARM_UP_SECONDS = 6  # the experts' process loads its compiled code


class TimedTable(Table):
    """It records how late the server is with each turn that it must take: a bot's, or one whose time has run out."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.delays, self._due_at = [], None

    def all_delays(self):
        """With that of a turn which is overdue now, so that a table that never moves is counted too."""
        return [*self.delays, time() - self._due_at] if self._due_at and self._due_at < time() else self.delays

    def note_change(self, old, new):
        if old and (new.turn_id, new.deadline is None) == (old.turn_id, old.deadline is None):
            return
        if self._due_at and not self.is_moving:
            self.delays.append(max(0, time() - self._due_at))
        if new.deadline is None:
            self._due_at = None
        elif min(decode_view(new.view).turn) >= len(self.logins):
            self._due_at = time() + _BOT_PAUSE
        else:
            self._due_at = datetime.fromisoformat(new.deadline).timestamp()


async def experts(stage, size=300, seconds=20):
    """SIZE people each play two experts, beside tables of `normal` bots and of people whose time runs out."""
    report.row(f"{size:,} tables against experts, {stage.name}", "", "without them")
    # At the second kind people move every 3 s, so every other turn runs out, and nobody goes on auto-play.
    kinds = {
        "`normal` bots are late by": (_WATCHED_TABLES, {"bots": ["normal"] * 2}, 1),
        f"clocks of {_SHORT_CLOCK} s are late by": (_WATCHED_TABLES, {"clock": _SHORT_CLOCK}, 1.5 * _SHORT_CLOCK),
    }
    baseline = await _play(stage, kinds, seconds // 2) if stage.with_baseline else {}
    with_experts = {"experts are late by": (size, {"bots": ["expert"] * 2}, 1)}
    outcome = await _play(stage, kinds | with_experts, seconds)
    for name, (delays, _run) in outcome.items():
        before = report.spread(baseline[name][0]) if name in baseline else ""
        report.row(f"  {name}", report.spread(delays), before, "on time" * (name in kinds))
        report.row("    turns", len(delays), len(baseline[name][0]) if name in baseline else "")
    report.moves("people's moves against experts", outcome["experts are late by"][1], None)


async def _play(stage, kinds, seconds):
    """Returns the delays and the `Run` of each kind of table."""
    await stage.seed("close_tables")
    seatings = [await stage.seed("seat_tables", count, browsers=False, **terms) for count, terms, _ in kinds.values()]
    with stage.site() as site:
        async with AsyncExitStack() as stack:
            crowds = [await stack.enter_async_context(seated(site, each, TimedTable)) for each in seatings]

            async def measure(crowd, period):
                async with crowd.playing(period) as run:
                    await asyncio.sleep(_WARM_UP_SECONDS)
                    for table in crowd.tables:
                        table.delays.clear()
                    await asyncio.sleep(seconds)
                    return [delay for table in crowd.tables for delay in table.all_delays()], run

            periods = [period for _count, _terms, period in kinds.values()]
            return dict(zip(kinds, await asyncio.gather(*map(measure, crowds, periods)), strict=True))
