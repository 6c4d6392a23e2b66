"""How long pairing a round takes, and how well it avoids repeats: `python -m tests.benchmarks.pairing`.

Each field plays a Swiss with random zero-sum scores. The baseline seats the same standings in plain order.
Exits 1 if the slowest round of a field is over its limit.
"""

import platform
import sys
from time import perf_counter

from tests.tournaments.formats.swiss import Swiss, repeated_meetings
from tournaments.formats.pairing import Pairing

ROUNDS = 9
LIMIT_SECONDS = {40: 2, 1_000: 2, 10_000: 30}


def in_plain_order(event):
    players, size = event.order(), event.size
    return Pairing(tuple(tuple(players[n : n + size]) for n in range(0, len(players) - size + 1, size)))


def measure(players, size, method):
    event, slowest = Swiss(players, size), 0.0
    for _ in range(ROUNDS):
        started = perf_counter()
        pairing = method(event)
        slowest = max(slowest, perf_counter() - started)
        event.play(pairing)
    return slowest, repeated_meetings(event.history)


def main():
    print(f"Python {platform.python_version()} on {platform.machine()}; the slowest of {ROUNDS} rounds")
    print(f"{'players':>8}{'seats':>6}{'seconds':>10}{'repeats':>9}{'baseline s':>12}{'repeats':>9}")
    too_slow = False
    for players, limit in LIMIT_SECONDS.items():
        for size in (3, 4, 5):
            seconds, repeats = measure(players, size, Swiss.pair)
            plain_seconds, plain_repeats = measure(players, size, in_plain_order)
            print(f"{players:8}{size:6}{seconds:10.4f}{repeats:9}{plain_seconds:12.4f}{plain_repeats:9}")
            too_slow |= seconds >= limit
    return int(too_slow)


if __name__ == "__main__":
    sys.exit(main())
