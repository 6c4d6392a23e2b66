"""The expert against the normal bot, with what a move costs: `python -m tests.benchmarks.chuxiong_expert [HANDS]`."""

import resource
import sys
from collections import Counter
from statistics import mean, quantiles
from time import process_time

from engine import arena
from engine.chuxiong import CHUXIONG
from engine.chuxiong.actions import SPRING, Bid
from engine.chuxiong.rules import ChuxiongRules


def timed(level, times, actions):
    def bot(view, rng):
        started = process_time()
        action = CHUXIONG.bots[level](view, rng)
        times.append(1000 * (process_time() - started))
        actions[action] += 1
        return action

    return bot


def match(players, hands):
    times, baseline, actions = [], [], Counter()
    expert, normal = timed("expert", times, actions), timed("normal", baseline, Counter())
    rounds = arena.rounds(CHUXIONG, ChuxiongRules(players=players), expert, normal, deals=hands // players, seed=0)
    result = arena.result(list(rounds), stake=1)
    wins, score = result.challenger.win_rate, result.challenger.score
    print(f"{players} players, {result.hands} hands")
    print(f"  scores {score.mean:+.2f} ± {score.margin:.2f} stakes a hand; bid spring {actions[Bid(SPRING)]} times")
    print(f"  wins {wins.mean:.1%} ± {wins.margin:.1%}, and the normal bots {result.field.win_rate.mean:.1%}")
    print(
        f"  a move takes {mean(times):.1f} CPU-ms, {mean(times) / mean(baseline):.0f} times the normal bot's;"
        f" p99 {quantiles(times, n=100)[-1]:.0f} ms, at most {max(times):.0f} ms",
        flush=True,
    )


def main(hands=1200, *sizes):
    started = process_time()
    CHUXIONG.warm_up()
    print(f"warming up took {process_time() - started:.1f} CPU-s")
    for players in sizes or (3, 4, 5):
        match(players, hands)
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
