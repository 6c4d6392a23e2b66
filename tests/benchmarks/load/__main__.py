"""Real hands on real servers over loopback, beside a baseline: `python -m tests.benchmarks.load --help`.

docs/performance.md has the method and the figures.
"""

import argparse
import asyncio
import resource
from pathlib import Path

from tests.benchmarks.load import bursts, report, steady
from tests.benchmarks.load.experts import experts
from tests.benchmarks.load.stage import Stage
from tests.support import ROOT

SCENARIOS = {
    each.__name__: each
    for each in (
        steady.cost,
        steady.players,
        steady.scale,
        bursts.rounds,
        bursts.page,
        bursts.reconnect,
        bursts.match,
        bursts.overload,
        experts,
    )
}
MOST_PEOPLE, MOST_SECONDS = 15_000, 900


def main():
    options = _parse_arguments()
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 65536), hard))
    report.row("", "Measured", "Baseline", "Target")
    stage = Stage(
        checkout=options.checkout.resolve(),
        production=options.production or options.scenario == "scale",
        browsers=not options.programs,
        with_baseline=not options.no_baseline,
    )
    amounts = {name: value for name in ("size", "seconds") if (value := getattr(options, name))}
    with stage:
        asyncio.run(SCENARIOS[options.scenario](stage, **amounts))


def _parse_arguments():
    parser = argparse.ArgumentParser(
        prog="python -m tests.benchmarks.load",
        epilog="\n".join(f"{name:<10} {each.__doc__.splitlines()[0]}" for name, each in SCENARIOS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("scenario", choices=SCENARIOS)
    parser.add_argument("--size", type=int, default=0, help=f"up to {MOST_PEOPLE:,}")
    parser.add_argument("--seconds", type=int, default=0, help=f"up to {MOST_SECONDS}")
    parser.add_argument("--no-baseline", action="store_true")
    parser.add_argument("--production", action="store_true", help="on PostgreSQL and Redis, which must be installed")
    parser.add_argument("--programs", action="store_true", help="clients with a token and one socket, not browsers")
    parser.add_argument("--checkout", type=Path, default=ROOT, help="the folder of another version to measure")
    options = parser.parse_args()
    if not (0 <= options.size <= MOST_PEOPLE and 0 <= options.seconds <= MOST_SECONDS):
        parser.error("the size or the time is out of range")
    return options


if __name__ == "__main__":
    main()
