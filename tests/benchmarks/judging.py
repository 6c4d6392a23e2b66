"""How long Chuxiong takes to judge its hardest plays: `python -m tests.benchmarks.judging`.

Exits 1 if the worst of them takes 5 ms. A play's time is the median of its runs through `apply`.
"""

import platform
import sys
from random import Random
from statistics import median
from time import perf_counter

from engine.cards import without
from engine.chuxiong import CHUXIONG
from engine.chuxiong.actions import Play
from engine.chuxiong.rules import PACK
from engine.chuxiong.units import TRUMPS, order_for
from engine.errors import IllegalAction
from tests.engine.chuxiong.positions import TOP_TRUMPS, after, cards, leading, seen, text

LIMIT_MS = 5
KITTY = "Td Td Jd Jd"
RUNS = 15
STACKED_DEALS = 150


def lead(play, farmer=""):
    return leading(play, farmer, kitty=KITTY), play


def follow(led, holding, play, kitty=KITTY):
    state = after(leading(led, holding, kitty=kitty), led)
    assert state.trick.failed_throw is None
    return state, play


def constructed():
    """Each is a name, a state and the play to judge in it."""
    yield "16-card tractor", *lead(TOP_TRUMPS)
    yield "16-card throw of three tractors", *lead("D D X X 2s 2s Ah Ah Qh Qh Jh Jh 2c 2c 2d 2d")
    yield "16-card throw that fails", *lead("Th Th Jh Jh Kh Kh Ah Ah 2s 2s 2c 2c 2d 2d Qh X", "D D 2h 2h X")
    answer = "Ah Ah Jh Jh Th Th As As Ks Ks Qs Qs Js Js Ts Ts"
    yield "16-card answer to a throw", *follow("D D X X 2h 2h 2s 2s 2c 2c 2d 2d Kh Kh Qh Qh", answer, answer)
    led, holding, kitty = "D D X X 2s 2s Ah Ah", "2c 2c 2d 2d Kh Kh Qh Qh Jh Jh Th Th", "2h 2h Td Td"
    yield "two tractors owed", *follow(led, holding, "Kh Kh Qh Qh Jh Jh Th Th", kitty)
    yield "two tractors owed, one played", *follow(led, holding, "2c 2c Kh Kh Qh Qh Jh Jh", kitty)
    holding = "D D 2h 2h 2s 2s 2c 2c 2d 2d Ah Ah Kh Kh Qh Qh"
    ruff = "D 2h 2h 2s 2s 2c 2c Ah Ah"
    yield "ruff of two tractors from 16 trumps", *follow("As As Ks Ks Qs Js Js Ts Ts", holding, ruff, "Qs Td Td Jd")
    twos = "2s 2s 2h 2h 2c 2c 2d 2d"
    yield "dragon on a dragon", *follow("As As Ah Ah Ac Ac Ad Ad", twos, twos)


def stacked():
    """Throws from hands that share out all the trumps, mostly in pairs, and the answers to them."""
    rng = Random(0)
    trumps = order_for("h").of_suit(PACK, TRUMPS)
    for _ in range(STACKED_DEALS):
        names = rng.sample(sorted(set(trumps)), len(trumps) // 2)
        throw = tuple(name for name in names for _ in range(rng.choice([1, 2, 2, 2])))[: rng.choice([6, 8, 12, 16])]
        state = leading(text(throw), text(without(trumps, throw)), kitty=KITTY)
        yield "stacked lead", state, text(throw)
        state = after(state, text(throw))
        while state.trick:
            answer = text(CHUXIONG.hints(seen(state))[0].cards)
            yield "stacked answer", state, answer
            state = after(state, answer)


def milliseconds(state, play):
    action, times = Play(cards(play)), []
    for _ in range(RUNS):
        started = perf_counter()
        try:
            CHUXIONG.apply(state, state.actor, action)
        except IllegalAction as refusal:
            if refusal.code != "must_follow_tractors":  # any other would time a play that was never judged
                raise
        times.append(perf_counter() - started)
    return 1000 * median(times)


def main():
    named = [(milliseconds(state, play), name, play) for name, state, play in constructed()]
    timed = named + [(milliseconds(state, play), name, play) for name, state, play in stacked()]
    baseline = milliseconds(leading("As"), "As")
    worst, worst_name, worst_play = max(timed)
    rows = [
        ("baseline: leading a single card", baseline),
        *((name, time) for time, name, _ in named),
        (f"median of {len(timed)} plays", median(time for time, _, _ in timed)),
        ("worst", worst),
    ]
    print(f"Python {platform.python_version()} on {platform.machine()}")
    for name, time in rows:
        print(f"{name:<40}{time:8.3f} ms{time / baseline:7.1f} × baseline")
    print(f"The worst, against a limit of {LIMIT_MS} ms: {worst_name}, {worst_play}")
    return int(worst >= LIMIT_MS)


if __name__ == "__main__":
    sys.exit(main())
