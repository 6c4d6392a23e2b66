"""Proved blunders and the time of a move, by level: `python -m tests.benchmarks.classic_blunders [HANDS [PRESET]]`.

Each level plays whole hands at all three seats. A move is a blunder if it loses with open cards in some layout of
the unseen cards, while another move wins in every layout. Time-outs are judged on the leads of `normal`'s hands.
The baseline of each player is the same player without its check for certain wins.
"""

import sys
from collections import Counter
from contextlib import nullcontext, suppress
from itertools import islice
from statistics import fmean, quantiles
from time import process_time
from unittest.mock import patch

from engine.classic import CLASSIC, wild
from engine.classic.endgame import certain
from engine.classic.endgame.plays import PlayRules, TooHard
from engine.classic.endgame.solver import Solver
from engine.classic.rules import ClassicRules
from engine.classic.view import finishing_play
from tests.engine.playouts import play_out

MOST_CARDS, MOST_LAYOUTS, MOST_STEPS = 26, 200, 30_000


def judge(view, action):
    """Where a win was certain, "taken" or "blunder". Otherwise None, or "too hard" if the judge gives up."""
    if sum(view.counts) > MOST_CARDS:
        return None
    layouts = list(islice(certain.Seat(view).layouts(), MOST_LAYOUTS + 1))
    if len(layouts) > MOST_LAYOUTS:
        return None
    rules = PlayRules(view.wild_rank, view.rules.rocket_kickers)
    solver = Solver(rules, MOST_STEPS)
    with suppress(TooHard):
        moves = solver.moves(layouts[0])
        if len(moves) == 1:
            return None
        if all(solver.wins_with(layout, rules.packed(action)) for layout in layouts):
            return "taken"
        return "blunder" if any(all(solver.wins_with(each, move) for each in layouts) for move in moves) else None
    return "too hard"


def unchecked(view, usual, *_effort):
    last = finishing_play(view)
    return wild.play_of(view.hand, last, view.wild_rank) if last else usual()


def report(name, rules, hands):
    bot, verdicts, spoilt, times = CLASSIC.bots.get(name, CLASSIC.bots["normal"]), Counter(), set(), []

    def choose(view, random):
        start = process_time()
        action = judged = bot(view, random)
        if view.phase != "play" or (name == "time-out" and view.can_pass):
            return action
        if name == "time-out":
            start = process_time()
            judged = CLASSIC.default_action(view)
        times.append(1000 * (process_time() - start))
        verdicts[verdict := judge(view, judged)] += 1
        if verdict == "blunder":
            spoilt.add(seed)
        return action

    for seed in range(hands):
        play_out(CLASSIC, rules, seed, choose)
    return (
        f"{verdicts['blunder']} blunders in {verdicts['blunder'] + verdicts['taken']} certain wins, "
        f"{len(spoilt) / hands:.1%} of hands ({verdicts['too hard']} too hard to judge); "
        f"a move: mean {fmean(times):.2f} ms, p99 {quantiles(times, n=100)[-1]:.1f} ms"
    )


def main(hands="300", preset="standard"):
    rules = ClassicRules(**CLASSIC.presets[preset].rules)
    CLASSIC.warm_up()
    baseline = patch.multiple(certain, choose=unchecked, keep=lambda _view, action: action)
    for name in (*CLASSIC.bots, "time-out"):
        for label, setting in (("unchecked", baseline), ("checked", nullcontext())):
            with setting:
                print(f"{name:<9}{label:<10}{report(name, rules, int(hands))}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
