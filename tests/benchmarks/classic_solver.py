"""The endgame solver on random hands: `python -m tests.benchmarks.classic_solver [POSITIONS]`.

The baseline is a search that only remembers positions, on the smallest size.
Exits 1 if all the winning leads of two hands of 12 cards take 100 ms or more at the median.
"""

import sys
from functools import cache
from random import Random
from statistics import median, quantiles
from time import process_time

from engine.classic.dealing import pack_for
from engine.classic.endgame.plays import PlayRules, TooHard, pack
from engine.classic.endgame.solver import Endgame, Solver
from engine.classic.ranks import ranks_of
from engine.classic.rules import ClassicRules

TARGET_MS = 100


def dealt(seats, cards, number):
    ranks = ranks_of(Random(number).sample(pack_for(ClassicRules()), seats * cards))
    return Endgame(tuple(pack(ranks[seat::seats]) for seat in range(seats)), 0, 0)


def plain_search(solver, endgame):
    @cache
    def landlord_wins(position):
        if position.is_over:
            return not position.hands[position.landlord]
        results = (landlord_wins(position.after(move)) for move in solver.moves(position))
        return any(results) if position.turn == position.landlord else all(results)

    return [move for move in solver.moves(endgame) if landlord_wins(endgame.after(move))]


def report(ask, seats, cards, positions):
    times, refused = [], 0
    for number in range(positions):
        start = process_time()
        try:
            ask(Solver(PlayRules()), dealt(seats, cards, number))
        except TooHard:
            refused += 1
        times.append(1000 * (process_time() - start))
    print(
        f"{ask.__name__:<14}{seats} hands of {cards:<3}median {median(times):6.1f} ms, "
        f"p90 {quantiles(times, n=10)[-1]:6.0f} ms, {refused} of {positions} refused",
        flush=True,
    )
    return median(times)


def main(positions=60):
    baseline = report(plain_search, 2, 8, positions)
    print(f"The solver is {baseline / report(Solver.winning_moves, 2, 8, positions):.1f} times as fast.")
    report(Solver.best_move, 2, 8, positions)
    report(Solver.winning_moves, 3, 6, positions)
    return int(report(Solver.winning_moves, 2, 12, positions) >= TARGET_MS)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
