"""The expert's bidding, doubling and swapping against normal's: `python -m tests.benchmarks.classic_opening [DEALS]`.

In whole games, each seat in turn uses the expert for one phase, while the other two use normal. At every seat the
phases before it are normal's and those after it the expert's, who for speed does not look ahead in the play.
The gain is over the same deal without that change. Exits 1 unless each gain is above zero.
"""

import sys
from functools import lru_cache, partial
from random import Random
from statistics import fmean

import numpy as np

from engine.classic import CLASSIC, raising
from engine.classic.bots.expert.playing import GREED, greedy_moves
from engine.classic.bots.fast.lockstep import play_out, results
from engine.classic.bots.fast.packed import pack
from engine.classic.bots.fast.table import new_table
from engine.classic.ranks import ranks_of
from engine.classic.rules import PRESETS, SEATS, ClassicRules, seat_after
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


@lru_cache(SEATS + 1)
def scores(state):
    """None of the trials has a cap."""
    if not state.turn:
        return CLASSIC.outcome(state).scores
    hands = [pack(ranks_of(state.hands[seat_after(state.landlord, step)])) for step in range(SEATS)]
    options = {"speed": state.rules.mode == "speed", "rocket_kickers": state.rules.rocket_kickers}
    tables = new_table(hands, pack(ranks_of(state.deal.kitty)), bid=state.bid, **options)[None]
    play_out(tables, partial(greedy_moves, greed=GREED), forced_too=False)
    shares = -np.array(raising.factors(state))
    shares[state.landlord] -= shares.sum()
    return (state.bid * results(tables)[0] * shares).tolist()


def gain(trial, number):
    """In stakes a deal."""
    phase, rules = trial
    usual = opened(rules, number, phase)
    if phase == "double" and usual.doubles == (None,) * SEATS:
        return 0
    changed = [opened(rules, number, phase, seat) for seat in range(SEATS)]
    return fmean(
        0 if state == usual else scores(state)[seat] - scores(usual)[seat] for seat, state in enumerate(changed)
    )


def main(deals=2000):
    proven = []
    for name, phase, rules, times in TRIALS:
        gains = shared_out(gain, (phase, rules), times * deals)
        print(f"{name:<20}{fmean(gains):+.3f} ± {margin(gains):.3f} stakes a deal, over {len(gains)} deals", flush=True)
        proven.append(fmean(gains) > margin(gains))
    return int(not all(proven))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
