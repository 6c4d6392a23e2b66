"""Each classic level against the one below, in the play alone: `python -m tests.benchmarks.classic_levels [DEALS]`.

Exits 1 if the expert wins less than 62% of its games against normal with the full pack.
"""

import sys

from engine.classic import CLASSIC
from engine.classic.rules import ClassicRules
from tests.benchmarks.classic_matches import both_sides, report, shared_out

TARGET = 0.62
RULES = {
    "full": ClassicRules(),
    "speed": ClassicRules(mode="speed"),
    "open": ClassicRules(open_hand=True),
    "wild": ClassicRules(wild=True),
}
MATCHES = [*(("expert", "normal", name) for name in RULES), ("normal", "easy", "full"), ("normal", "easy", "speed")]


def play(match, number):
    upper, lower, name = match
    return both_sides(CLASSIC.bots[upper], CLASSIC.bots[lower], RULES[name], number)


def main(deals=1000):
    wins = [report("{} v {}, {}".format(*match), shared_out(play, match, deals))[0] for match in MATCHES]
    return int(wins[0] < TARGET)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
