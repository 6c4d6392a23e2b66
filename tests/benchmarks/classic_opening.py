"""The expert's choices before the play against normal's: `python -m tests.benchmarks.classic_opening [DEALS [PRESET]]`.

In whole games, each seat in turn uses the expert for one phase, while the other two use normal. At every seat the
phases before it are normal's. Under the sheet's rules those after it are the expert's, and otherwise normal's too.
The cards are played by experts, who for speed do not look ahead. They play each deal several times, with some
close second choices, so that one lucky line of play counts for less.
The gain is over the same deal without that change. Exits 1 unless each gain is above zero.
"""

import sys
from functools import lru_cache, partial
from random import Random
from statistics import fmean

import numpy as np

from engine.classic import CLASSIC, raising
from engine.classic.bots.expert.auction import is_trained_for
from engine.classic.bots.expert.network import weights_for
from engine.classic.bots.expert.playing import GREED
from engine.classic.bots.expert.search import greedy_moves
from engine.classic.bots.expert.tables import packed, table_of
from engine.classic.bots.fast.lockstep import play_out, results
from engine.classic.bots.fast.table import HAND
from engine.classic.rules import PRESETS, SEATS, ClassicRules, seat_after
from tests.benchmarks.classic_matches import margin, shared_out

PHASES = ("swap", "bid", "double", "raise", "show")
# By preset. Each is a phase, a mode, and how many times DEALS it needs.
TRIALS = {
    "standard": [("bid", "full", 1), ("bid", "speed", 1), ("swap", "swap", 6)],
    "room": [("bid", "full", 1), ("double", "full", 30)],
    "happy": [("bid", "full", 1), ("raise", "full", 1), ("show", "full", 1)],
    "wild": [("bid", "full", 1), ("raise", "full", 1), ("show", "full", 1)],
    "contest": [("bid", "full", 1), ("double", "full", 1)],
}
PLAYINGS = 16
CAPS = {"wild": 16}  # as in a tournament; without it, a few hands with many bombs outweigh all the rest


def opened(rules, number, phase, taken=None):
    state = CLASSIC.start(rules, CLASSIC.deal(rules, f"opening:{number}".encode(), number % SEATS))
    later = PHASES[PHASES.index(phase) + 1 :] if is_trained_for(rules) else ()
    while state.phase in PHASES:
        seat = state.turn[0]
        level = "expert" if (state.phase, seat) == (phase, taken) or state.phase in later else "normal"
        state = CLASSIC.apply(state, seat, CLASSIC.bots[level](CLASSIC.view(state, seat), Random(number)))
    return state


@lru_cache(SEATS + 1)
def scores(state):
    if not state.turn:
        return CLASSIC.outcome(state).scores
    tables = table_of(CLASSIC.view(state, state.landlord))[None].repeat(PLAYINGS, axis=0)
    for step in range(SEATS):
        tables[:, HAND + step] = packed(state.hands[seat_after(state.landlord, step)], state.wild)
    weights, luck = weights_for(state.rules.wild), np.random.default_rng(0)
    play_out(tables, partial(greedy_moves, weights=weights, greed=GREED, luck=luck), forced_too=False)
    shares = -np.array(raising.factors(state))
    shares[state.landlord] -= shares.sum()
    cap = state.rules.cap or np.inf
    return (state.bid * results(tables).clip(-cap, cap).mean() * shares).tolist()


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


def main(deals="2000", *presets):
    proven = []
    for preset in presets or TRIALS:
        for phase, mode, times in TRIALS[preset]:
            rules = ClassicRules(mode=mode, cap=CAPS.get(preset), **PRESETS[preset].rules)
            gains = shared_out(gain, (phase, rules), times * int(deals))
            name = f"{preset}, {mode}: {phase}"
            print(f"{name:<24}{fmean(gains):+.3f} ± {margin(gains):.3f} stakes a deal, over {len(gains)}", flush=True)
            proven.append(fmean(gains) > margin(gains))
    return int(not all(proven))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
