"""Real hands over authenticated sockets on loopback, beside a baseline: `python -m tests.benchmarks.load --help`.

docs/performance.md has the method and the figures.
"""

import argparse
import asyncio
import platform
import resource
import sys

from tests.benchmarks.load import scenarios
from tests.benchmarks.load.stage import Stage

SCENARIOS = {
    "cost": scenarios.cost,
    "latency": scenarios.latency,
    "ceiling": scenarios.ceiling,
    "soak": scenarios.soak,
    "history": scenarios.history,
    "pages": scenarios.pages,
}
MOST_TABLES, MOST_PAGES, MOST_SECONDS = 5000, 1000, 900


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.load")
    parser.add_argument("scenario", choices=SCENARIOS)
    parser.add_argument("--production", action="store_true", help="on PostgreSQL and Redis, which must be installed")
    parser.add_argument("--webs", type=int, choices=range(1, 5), default=1, help="web processes, in production")
    parser.add_argument("--tables", type=int, help=f"up to {MOST_TABLES}")
    parser.add_argument("--readers", type=int, help=f"open pages, up to {MOST_PAGES}, for `pages`")
    parser.add_argument("--seconds", type=int, help=f"up to {MOST_SECONDS}")
    options = parser.parse_args()
    size = {name: value for name in ("tables", "readers", "seconds") if (value := getattr(options, name))}
    if (
        size.get("tables", 0) > MOST_TABLES
        or size.get("readers", 0) > MOST_PAGES
        or size.get("seconds", 0) > MOST_SECONDS
    ):
        parser.error("that is more load than this benchmark makes")

    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 65536), hard))
    sys.stdout.reconfigure(line_buffering=True)
    print(f"Python {platform.python_version()}, {'PostgreSQL and Redis' if options.production else 'embedded'}")
    with Stage(production=options.production, webs=options.webs) as stage:
        asyncio.run(SCENARIOS[options.scenario](stage, **size))


if __name__ == "__main__":
    main()
