"""Real hands on real servers over loopback, beside a baseline: `python -m tests.benchmarks.load --help`.

docs/performance.md has the method and the figures.
"""

import argparse
import asyncio
import multiprocessing
import platform
import resource
import sys
from pathlib import Path

from tests.benchmarks.load import bursts, daily, experts, report, steady
from tests.benchmarks.load.stage import Stage
from tests.support import ROOT

SCENARIOS = {
    "cost": steady.cost,
    "players": steady.players,
    "rounds": bursts.rounds,
    "page": bursts.page,
    "reconnect": bursts.reconnect,
    "match": bursts.match,
    "experts": experts.experts,
    "daily": daily.daily,
    "overload": bursts.overload,
    "scale": steady.scale,
    "history": steady.history,
}
USUAL_RUNS = [
    "cost",
    "cost --size 3000",
    "cost --production",
    "players",
    "players --production --size 3000 --seconds 20",
    "rounds",
    "rounds --size 10000",
    "page",
    "reconnect",
    "match",
    "match --size 600",
    "experts",
    "daily",
    "overload",
    "scale",
]
MOST_SIZE, MOST_SECONDS = 15_000, 900


def main():
    parser = _make_parser()
    options = parser.parse_args()
    if not (0 <= options.size <= MOST_SIZE and 0 <= options.seconds <= MOST_SECONDS):
        parser.error("the size or the time is out of range")
    if not options.scenario and (options.size or options.seconds):
        parser.error("name the scenario that the size or the time is for")
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 65536), hard))

    report.row(
        f"Python {platform.python_version()}, {multiprocessing.cpu_count()} cores", "Measured", "Baseline", "Target"
    )
    runs = [options] if options.scenario else [parser.parse_args(run.split() + sys.argv[1:]) for run in USUAL_RUNS]
    failures = 0
    for run in runs:
        # Django can be set up only once in a process, and each run has its own database.
        process = multiprocessing.get_context("fork").Process(target=_run, args=[run])
        process.start()
        process.join()
        failures += process.exitcode != 0
    sys.exit(failures)


def _run(options):
    amounts = {name: value for name in ("size", "seconds") if (value := getattr(options, name))}
    with Stage(
        checkout=options.checkout.resolve(),
        production=options.production or options.scenario == "scale",
        browsers=not options.programs,
        with_baseline=not options.no_baseline,
    ) as stage:
        asyncio.run(SCENARIOS[options.scenario](stage, **amounts))


def _make_parser():
    parser = argparse.ArgumentParser(
        prog="python -m tests.benchmarks.load",
        epilog="\n".join(f"{name:<10} {scenario.__doc__}" for name, scenario in SCENARIOS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("scenario", nargs="?", choices=SCENARIOS, help="by default, all but history")
    parser.add_argument("--size", type=int, default=0, help=f"up to {MOST_SIZE:,}")
    parser.add_argument("--seconds", type=int, default=0, help=f"up to {MOST_SECONDS}")
    parser.add_argument("--no-baseline", action="store_true", help="for a shorter run")
    parser.add_argument("--production", action="store_true", help="on PostgreSQL and Redis, which must be installed")
    parser.add_argument("--programs", action="store_true", help="clients that use the API with a token, not browsers")
    parser.add_argument("--checkout", type=Path, default=ROOT, help="the folder of another version to measure")
    return parser


if __name__ == "__main__":
    main()
