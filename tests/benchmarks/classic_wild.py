"""The cost of four wild cards in hand: `python -m tests.benchmarks.classic_wild [HANDS]`.

Each hand has 20 cards, and leads or answers a play of each shape. The baseline is the same cards with no rank wild.
It prints CPU time with cold caches, and exits 1 if the worst case of anything is over 10 times the baseline's worst.
"""

import sys
from random import Random
from statistics import mean
from time import process_time
from timeit import repeat

from msgspec.structs import replace

from engine.classic import CLASSIC, planning, shapes
from engine.classic.actions import Play
from engine.classic.play import move_of
from engine.classic.rules import ClassicOptions
from tests.engine.classic.positions import cards, playing, to_act

TARGET = 10
# Wild nines make the most plays out of every rank, or of runs of pairs or trios.
WORST = ["345678TJQKA2XD34", "334455667788TTJJ", "4455667788TTJJQQ", "444555666777888T", "3334455566778TTJ"]
TO_BEAT = ["", "3", "33", "3334", "33344", "34567", "334455", "33344456", "333444555678", "3334445566", "333345"]
WORK = {
    "playable cards": lambda view: CLASSIC.for_screen(view, ClassicOptions()),
    "readings": lambda view: CLASSIC.readings(view, Play(view.hand[:12])),
    "hints": CLASSIC.hints,
    "normal's move": lambda view: CLASSIC.bots["normal"](view, Random(0)),
}


def views(hands, wild):
    for hand in hands:
        view = to_act(playing("D" * ("D" not in hand), "9999" + hand, "", lead=1, wild=wild))
        for text in TO_BEAT:
            move = move_of(0, cards(text), shapes.read(cards(text)), None) if text else None
            yield replace(view, to_beat=move, can_pass=bool(move), counts=(17, 20, 17))


def milliseconds(work, view):
    def clear_caches():
        for cached in (shapes.read_ranks, planning._chains, planning._sets, planning._wild_uses):
            cached.cache_clear()

    return min(repeat(lambda: work(view), clear_caches, process_time, repeat=2, number=1)) * 1000


def main(count=20):
    random = Random(0)
    hands = [*WORST, *("".join(random.sample("345678TJQKA2" * 4, 16)) for _ in range(count))]
    ratios = []
    for name, work in WORK.items():
        wild, plain = ([milliseconds(work, view) for view in views(hands, rank)] for rank in ("9", None))
        ratios.append(max(wild) / max(plain))
        print(
            f"{name}: mean {mean(wild):.2f} ms, {mean(wild) / mean(plain):.1f} times the baseline;"
            f" worst {max(wild):.1f} ms, {ratios[-1]:.1f} times"
        )
    return int(max(ratios) > TARGET)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
