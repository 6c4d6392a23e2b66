"""The classic expert against a program, such as an older install's expert.

    python -m tests.benchmarks.classic_rival "OLD/bin/dizhu suggest --json --level expert --seed 0 -" [DEALS [FIRST]]

There is no bidding, and each deal is played from both sides. FIRST is the number of the first deal.
"""

import sys
from functools import cache
from time import process_time

import numpy as np

from engine.classic import CLASSIC
from engine.classic.rules import ClassicRules
from engine.record import decode_options
from tables.records.program import Program
from tests.benchmarks.classic_matches import both_sides, report, shared_out

RULES = ClassicRules()
SECONDS_TO_COMPILE = 600


@cache
def rival(command):
    """One for each of our processes. It ends when that process does, and closes its input."""
    CLASSIC.warm_up()
    return Program(command, CLASSIC, RULES, decode_options(CLASSIC, {}), seconds=SECONDS_TO_COMPILE)


def play(setting, number):
    command, first = setting
    times = []

    def expert(view, random):
        started = process_time()
        action = CLASSIC.bots["expert"](view, random)
        times.append(1000 * (process_time() - started))
        return action

    return both_sides(expert, rival(command), RULES, first + number), times


def main(command, deals="5000", first="0"):
    pairs, times = zip(*shared_out(play, (command, int(first)), int(deals)), strict=True)
    report("expert", pairs)
    times = np.concatenate(times)
    print(f"Its move takes {times.mean():.1f} CPU-ms, p99 {np.percentile(times, 99):.1f}, at most {times.max():.0f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
