"""The expert's bidding, doubling and swapping against normal's: `python -m tests.benchmarks.classic_opening [DEALS]`.

In whole games, each seat in turn uses the expert for one phase, while the other two use normal. At every seat the
phases before it are normal's and those after it the expert's. The gain is over the same deal without that change.
Exits 1 unless each gain is above zero.
"""

import sys
from functools import cache
from random import Random
from statistics import fmean

from engine.classic import CLASSIC
from engine.classic.rules import PRESETS, SEATS, ClassicRules
from tests.benchmarks.classic_matches import margin, shared_out

PHASES = ("swap", "bid", "double")
ROOM = PRESETS["room"].rules
# Each is a name, a phase, the rules, and how many times DEALS it needs.
TRIALS = [
    ("bidding, standard", "bid", ClassicRules(), 1),
    ("bidding, room", "bid", ClassicRules(**ROOM), 1),
    ("bidding, speed", "bid", ClassicRules(mode="speed"), 1),
    ("doubling, room", "double", ClassicRules(**ROOM), 30),
    ("swapping", "swap", ClassicRules(mode="swap"), 6),
]


def opened(rules, number, phase, taken=None):
    state = CLASSIC.start(rules, CLASSIC.deal(rules, f"opening:{number}".encode(), number % SEATS))
    later = PHASES[PHASES.index(phase) + 1 :]
    while state.phase in PHASES:
        seat = state.turn[0]
        level = "expert" if (state.phase, seat) == (phase, taken) or state.phase in later else "normal"
        state = CLASSIC.apply(state, seat, CLASSIC.bots[level](CLASSIC.view(state, seat), Random(number)))
    return state


def gain(trial, number):
    """In stakes a deal."""

    @cache
    def scores(state):
        random = Random(number)
        while state.turn:
            (seat,) = state.turn
            state = CLASSIC.apply(state, seat, CLASSIC.bots["expert"](CLASSIC.view(state, seat), random))
        return CLASSIC.outcome(state).scores

    phase, rules = trial
    usual = opened(rules, number, phase)
    if phase == "double" and usual.doubles == (None,) * SEATS:
        return 0
    changed = [opened(rules, number, phase, seat) for seat in range(SEATS)]
    return fmean(
        0 if state == usual else scores(state)[seat] - scores(usual)[seat] for seat, state in enumerate(changed)
    )


def main(deals=1000):
    proven = []
    for name, phase, rules, times in TRIALS:
        gains = shared_out(gain, (phase, rules), times * deals)
        print(f"{name:<20}{fmean(gains):+.3f} ± {margin(gains):.3f} stakes a deal, over {len(gains)} deals", flush=True)
        proven.append(fmean(gains) > margin(gains))
    return int(not all(proven))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
