"""What the benchmarks of the classic bots share: matches without bidding, as DouZero's paper plays them."""

import os
from functools import partial
from multiprocessing import get_context
from random import Random
from statistics import fmean, stdev

from tqdm import tqdm

from engine.classic import CLASSIC
from engine.classic.actions import Bid, Pass, Show

_PROCESSES = min(os.cpu_count(), 4)


def shared_out(play, setting, deals):
    """`play(setting, number)` for each deal, in order, on several cores."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with get_context("spawn").Pool(_PROCESSES) as pool:
        results = pool.imap(partial(play, setting), range(deals), chunksize=10)
        return list(tqdm(results, total=deals, unit="deal", leave=False, disable=None))


def both_sides(bot, opponent, rules, number):
    """The bot's points as landlord and as both farmers: ±2, times the bombs and the rocket.

    The landlord shows its hand if the rules allow it.
    """
    return _landlord_points(bot, opponent, rules, number), -_landlord_points(opponent, bot, rules, number)


def margin(values):
    """Half the 95% interval of their mean."""
    return 1.96 * stdev(values) / len(values) ** 0.5


def report(name, pairs):
    """Prints and returns the share of games won, and the points a game."""
    wins, points = [fmean(game > 0 for game in pair) for pair in pairs], [fmean(pair) for pair in pairs]
    as_landlord, as_farmers = (fmean(game > 0 for game in side) for side in zip(*pairs, strict=True))
    print(
        f"{name:<28}won {fmean(wins):.2%} ± {margin(wins):.2%} (landlord {as_landlord:.1%}, farmers {as_farmers:.1%}), "
        f"{fmean(points):+.3f} ± {margin(points):.3f} a game",
        flush=True,
    )
    return fmean(wins), fmean(points)


def _landlord_points(landlord, farmers, rules, number):
    dice = Random(number)
    deal = CLASSIC.deal(rules, f"match:{number}".encode(), 0)
    state, moves = CLASSIC.start(rules, deal), [*enumerate((Bid(1), Pass(), Pass()))]
    if rules.open_hand:
        moves.append((0, Show(True)))
    for seat, action in moves:
        state = CLASSIC.apply(state, seat, action)
    while state.turn:
        (seat,) = state.turn
        bot = farmers if seat else landlord
        action = bot(CLASSIC.view(state, seat), dice) if callable(bot) else bot.choose(deal, moves, state, seat)
        moves.append((seat, action))
        state = CLASSIC.apply(state, seat, action)
    return (-2 if state.hands[0] else 2) * state.bomb_factor
