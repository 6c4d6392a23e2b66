"""Steady play: what a move costs, how many players fit, and whether a second web process helps."""

from statistics import median
from time import perf_counter

from tests.benchmarks.load import report
from tests.benchmarks.load.crowd import PERIOD, seated
from tests.benchmarks.load.players import EchoTable, echo_seatings
from tests.benchmarks.load.wire import Http

_ECHO_SECONDS = 10
_HISTORY_PAGES = ("/lobby/", "/players/{user_id}/", "/api/v1/me/history/", "/leaderboard/", "/admin/", "/metrics")


async def cost(stage, size=600, seconds=20):
    """CPU a move, with SIZE players who are programs: like the echo's clients, they do nothing but move."""
    report.row(f"CPU a move, {stage.name}, {size:,} players", "", "the echo")
    baseline = await _echo(stage, size, seconds)
    seatings = await stage.seed("seat_tables", size // 3, browsers=False)
    with stage.site() as site:
        async with seated(site, seatings) as crowd:
            run = await _warm_up_and_play(crowd, seconds)
    _report_cpu(run, baseline, "2.5 ×" if stage.production else "1.2 ×")
    report.moves("moves", run, baseline)


async def players(stage, size=10_000, seconds=30):
    """Latency and memory with SIZE seated players."""
    report.row(f"{size:,} seated players, {stage.name}", "", "the echo")
    baseline = await _echo(stage, size, seconds)
    seatings = await stage.seed("seat_tables", size // 3, browsers=stage.browsers)
    with stage.site() as site:
        async with seated(site, seatings) as crowd:
            run = await _warm_up_and_play(crowd, seconds)
    report.moves("moves", run, baseline, "p99 150 ms" if stage.production else "p99 100 ms")
    _report_cpu(run, baseline)
    before = f"{baseline.megabytes:.0f} MB" if baseline else ""
    report.row("  memory", f"{run.megabytes:.0f} MB", before, "" if stage.production else "1 GB")


async def scale(stage, size=1500, seconds=10):
    """CPU a move behind the supplied nginx configuration, with one web process and then two. It is production."""
    report.row(f"Scaling out behind nginx, {size:,} players", "two web processes", "one web process")
    seatings, runs = await stage.seed("seat_tables", size // 3, browsers=False), {}
    for webs in (1, 2) if stage.with_baseline else (2,):
        with stage.site_behind_nginx(webs) as site:
            async with seated(site, seatings) as crowd:
                runs[webs] = await _warm_up_and_play(crowd, seconds)
    _report_cpu(runs[2], runs.get(1), "level")
    report.moves("moves", runs[2], runs.get(1))


async def history(stage, size=1000, seconds=20):
    """CPU a move, and the time of some pages, with SIZE thousand stored hands. The baseline has a tenth as many."""
    report.row(f"{1000 * size:,} stored hands, {stage.name}", "", f"{100 * size:,}")
    baseline, pages_before = await _with_history(stage, 100 * size, seconds) if stage.with_baseline else (None, {})
    run, pages = await _with_history(stage, 1000 * size, seconds)
    _report_cpu(run, baseline)
    report.moves("moves", run, baseline)
    for path, time in pages.items():
        report.row(f"  {path}", time, pages_before.get(path, ""))


async def _with_history(stage, hands, seconds):
    await stage.seed("close_tables")
    user_id, login = await stage.seed("store_history", hands)
    seatings = await stage.seed("seat_tables", 200, browsers=False)
    with stage.site() as site, Http(site.address, login) as http:
        async with seated(site, seatings) as crowd:
            run = await _warm_up_and_play(crowd, seconds)
        return run, {path: await _median_time(http, path.format(user_id=user_id)) for path in _HISTORY_PAGES}


async def _median_time(http, path):
    times = []
    for _ in range(30):
        sent = perf_counter()
        assert (await http.ask("GET", path)).status == 200, path
        times.append(perf_counter() - sent)
    return f"{1000 * median(times):.0f} ms"


async def _echo(stage, size, seconds):
    if not stage.with_baseline:
        return None
    with stage.echo() as echo:
        async with seated(echo, echo_seatings(size // 3), EchoTable) as crowd:
            return await _warm_up_and_play(crowd, min(seconds, _ECHO_SECONDS))


async def _warm_up_and_play(crowd, seconds):
    await crowd.play(PERIOD)
    return await crowd.play(seconds)


def _report_cpu(run, baseline, target=""):
    measured = f"{1000 * run.cpu_per_move:.2f} ms"
    if baseline:
        measured += f", {run.cpu_per_move / baseline.cpu_per_move:.2f} ×"
    report.row("  CPU a move", measured, f"{1000 * baseline.cpu_per_move:.2f} ms" if baseline else "", target)
    cores = ", ".join(f"{name} {seconds / run.seconds:.2f}" for name, seconds in run.server_cpu.items())
    report.row("    cores in use", cores)
    report.row("    hands", f"{run.counts['ended']} ended, {run.counts['dealt']} dealt")
