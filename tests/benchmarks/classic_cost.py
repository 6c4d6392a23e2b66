"""What the classic expert costs: `python -m tests.benchmarks.classic_cost`. Needs `pip install --no-deps open_spiel`.

Times are CPU time. Exits 1 if a limit is passed, or if the generator is not 10 times as fast as OpenSpiel's.
"""

import sys
from collections import defaultdict
from random import Random
from time import process_time

import numba
import numpy as np
import psutil

from engine.classic import CLASSIC
from engine.classic.bots.expert.network import WEIGHTS_FILE, WILD_WEIGHTS_FILE
from engine.classic.bots.fast.moves import CARDS, CODE, MOST_MOVES, legal_moves
from engine.classic.bots.fast.packed import WILD
from engine.classic.bots.fast.table import HAND, TO_BEAT, TURN, is_over, make_move
from engine.classic.rules import PRESETS, ClassicRules
from engine.training.classic.selfplay import shuffled, tables_for
from tests.engine.playouts import play_out

LIMIT_MS, LIMIT_MB, LEAST_RATIO = 50, 400, 10
HANDS = 150
RULES = {
    "room": [ClassicRules(mode=mode, **PRESETS["room"].rules) for mode in CLASSIC.variants],
    **{name: [ClassicRules(**PRESETS[name].rules)] for name in ("happy", "wild", "contest")},
}


def milliseconds_by_phase(rules):
    times = defaultdict(list)

    def timed(view, random):
        started = process_time()
        action = CLASSIC.bots["expert"](view, random)
        times[view.phase].append(1000 * (process_time() - started))
        return action

    for seed in range(HANDS):
        play_out(CLASSIC, rules[seed % len(rules)], seed, timed)
    return times


@numba.njit
def _play_at_random(tables, moves):
    for index in range(len(tables)):
        table = tables[index]
        while not is_over(table):
            legal = legal_moves(table[HAND + table[TURN]], table[TO_BEAT], False, WILD, moves)
            move = moves[np.random.randint(legal)]
            make_move(table, move[CARDS], move[CODE])


def our_deals(deals):
    hands, kitties = shuffled(random := np.random.default_rng(0), deals, speed=False)
    tables = tables_for(hands, kitties, np.ones(deals, int), ClassicRules(), random)
    _play_at_random(tables, np.empty((MOST_MOVES, 2), np.int64))


def open_spiel_deals(deals):
    import pyspiel  # noqa: PLC0415 (only now, so that it is no part of the memory measured)

    game, random = pyspiel.load_game("dou_dizhu"), Random(0)
    for _ in range(deals):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))


def deals_a_second(play, deals):
    play(1)
    started = process_time()
    play(deals)
    return deals / (process_time() - started)


def main():
    CLASSIC.warm_up()
    size = WEIGHTS_FILE.stat().st_size + WILD_WEIGHTS_FILE.stat().st_size
    print(f"Ready after {process_time():.1f} s; the weights take {size / 1e6:.2f} MB")
    worst = 0
    for name, rules in RULES.items():
        for phase, times in milliseconds_by_phase(rules).items():
            median, p99 = np.percentile(times, (50, 99))
            worst = max(worst, p99)
            print(f"{name:<8}{phase:<8}{len(times):>6}: median {median:.2f} ms, p99 {p99:.2f}, most {max(times):.2f}")
    megabytes = psutil.Process().memory_info().rss / 1e6
    print(f"The process holds {megabytes:.0f} MB")
    ours, theirs = deals_a_second(our_deals, 50_000), deals_a_second(open_spiel_deals, 1000)
    print(f"Random whole deals a second: {ours:.0f}, {ours / theirs:.0f} × OpenSpiel's {theirs:.0f}")
    return int(worst > LIMIT_MS or megabytes >= LIMIT_MB or ours < LEAST_RATIO * theirs)


if __name__ == "__main__":
    sys.exit(main())
