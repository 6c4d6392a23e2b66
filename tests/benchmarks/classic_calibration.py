"""How accurate the coach's chances are in classic: `python -m tests.benchmarks.classic_calibration [DEALS [PRESET]]`.

Experts play whole games, by default in all modes of the sheet, and take a random hint at one decision in twenty.
Each action is appraised, and its chance compared with how the deal ended. Exits 1 if the mean gap is over 0.03.
"""

import sys

import numpy as np

from engine.classic import CLASSIC
from engine.classic.rules import PRESETS, ClassicRules
from tests.benchmarks.classic_matches import shared_out
from tests.engine.playouts import play_out

LIMIT = 0.03
SLIPS = 0.05
SHEET = [ClassicRules(mode=mode, **PRESETS[name].rules) for mode in CLASSIC.variants for name in ("standard", "room")]


def forecasts(rules, number):
    """For each action: its chance, the result, its expected score, the score, and whether it was a mistake."""
    made = []

    def choose(view, random):
        hint = random.choice(CLASSIC.hints(view))
        appraisal = CLASSIC.appraise(view, hint, random)
        slips = random.random() < SLIPS
        action, told = (hint, appraisal.after_played) if slips else (appraisal.best, appraisal.after_best)
        made.append((view.seat, told, action != appraisal.best))
        return action

    scores = CLASSIC.outcome(play_out(CLASSIC, rules[number % len(rules)], number, choose).state).scores
    return [(told.chance, (1 + np.sign(scores[seat])) / 2, told.score, scores[seat], slip) for seat, told, slip in made]


def main(deals="1000", preset=None):
    rules = [ClassicRules(**PRESETS[preset].rules)] if preset else SHEET
    chances, results, expected, scores, slips = np.vstack(shared_out(forecasts, rules, int(deals))).T
    deciles = np.minimum(10 * chances, 9).astype(int)
    gap = 0
    print("chance   actions   told   won   score told   scored")
    for decile in np.unique(deciles):
        rows = deciles == decile
        told, won = chances[rows].mean(), results[rows].mean()
        gap += abs(told - won) * rows.mean()
        points = f"{expected[rows].mean():+12.2f}{scores[rows].mean():+9.2f}"
        print(f"{decile / 10:.1f}+{rows.sum():>12}{told:7.1%}{won:7.1%}{points}")
    print(f"Mean gap {gap:.3f}; Brier score {np.mean((chances - results) ** 2):.3f}, where a coin scores 0.25")
    slipped = slips > 0
    print(f"After {slipped.sum()} slips: told {chances[slipped].mean():.1%}, won {results[slipped].mean():.1%}")
    return int(gap > LIMIT)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
