"""The dashboard's cost on a large site: `python -m tests.benchmarks.dashboard [HANDS [PEOPLE_A_DAY]]`.

It uses SQLite, so the CPU time of this process includes the database's. The baseline is the same site while it is
empty. Exits 1 if the page takes over five times as long as it did then.
"""

import sys
from importlib import import_module
from statistics import median
from time import process_time

from django.core.cache import cache
from django.test import Client

from tests.benchmarks.load.stage import Stage
from tests.support import ROOT

PAGE = "The page"
MAX_RATIO = 5


def milliseconds(work, times):
    def once():
        started = process_time()
        work()
        return 1000 * (process_time() - started)

    work()
    return median(once() for _ in range(times))


def measure(operator):
    usage, days = import_module("config.ops.metrics.usage"), import_module("config.ops.metrics.days")

    def get(path):
        assert operator.get(path).status_code == 200

    return {
        PAGE: milliseconds(lambda: get("/admin/"), 15),
        "/metrics": milliseconds(lambda: get("/metrics"), 15),
        "Counting usage, once a minute": milliseconds(lambda: usage._gather(days.last_days()), 5),
        "The page, with an empty cache": milliseconds(lambda: (cache.clear(), get("/admin/")), 3),
    }


def main(hands=1_000_000, people_a_day=2000):
    with Stage(checkout=ROOT, production=False, browsers=True, with_baseline=False):
        operator = Client(headers={"Host": "127.0.0.1"})
        operator.force_login(import_module("accounts.models").User.objects.create_superuser("operator"))
        empty = measure(operator)
        import_module("tests.benchmarks.load.seeding").store_history(hands, moves_a_hand=1)
        import_module("tests.benchmarks.load.usage_seeding").store_month(people_a_day)
        cache.clear()
        full = measure(operator)
    print(f"{hands:,} hands, and {people_a_day:,} new people a day. CPU time:")
    for name, time in full.items():
        print(f"{name:32} {time:6.0f} ms   {time / empty[name]:5.1f} x the empty site's {empty[name]:.0f} ms")
    return full[PAGE] > MAX_RATIO * empty[PAGE]


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
