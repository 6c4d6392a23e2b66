"""How accurate the coach's winning chances are: `python -m tests.benchmarks.chuxiong_coach [HANDS]`.

An expert in seat 0 plays among normal bots, at each size of table in turn, and some of its decisions are appraised.
"""

import sys
from collections import defaultdict
from random import Random
from statistics import mean
from time import process_time

from engine.chuxiong import CHUXIONG
from tests.engine.chuxiong.positions import seen
from tests.engine.chuxiong.selfplay import fair_start, steps

APPRAISED = 0.2


def player(view, rng):
    return CHUXIONG.bots["normal" if view.seat else "expert"](view, rng)


def forecasts(number, times):
    """(estimate, score) for decisions drawn from one hand."""
    hand, rng = list(steps(fair_start(3 + number % 3, number // 3), player, number)), Random(number)
    score = CHUXIONG.outcome(hand[-1][-1]).scores[0]
    decisions = [(seen(before), action) for before, action, _ in hand if before.actor == 0]
    # Each has the same chance: a fixed number from every hand would favour short hands, which are the lopsided ones.
    for view, action in decisions:
        if rng.random() < APPRAISED:
            started = process_time()
            estimate = CHUXIONG.appraise(view, action, rng).after_played
            times.append(1000 * (process_time() - started))
            yield estimate, score


def main(hands):
    CHUXIONG.warm_up()
    times, deciles = [], defaultdict(list)
    pairs = [pair for number in range(hands) for pair in forecasts(number, times)]
    for estimate, score in pairs:
        deciles[min(9, int(10 * estimate.chance))].append((estimate.chance, score > 0, estimate.score, score))
    print("chance    decisions  said   won   score said  scored")
    gap = 0
    for decile, rows in sorted(deciles.items()):
        said, won, expected, scored = map(mean, zip(*rows, strict=True))
        gap += abs(said - won) * len(rows) / len(pairs)
        print(f"from {10 * decile:2}% {len(rows):10} {said:5.0%} {won:5.0%} {expected:+12.2f} {scored:+7.2f}")
    wins = mean(score > 0 for _, score in pairs)
    brier = mean((estimate.chance - (score > 0)) ** 2 for estimate, score in pairs)
    print(f"mean gap {gap:.1%}; Brier score {brier:.3f}, against {wins * (1 - wins):.3f} for a constant")
    print(f"an appraisal takes {mean(times):.0f} CPU-ms, at most {max(times):.0f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 600)
