"""Trains the classic expert by self-play, and writes the weights that the package ships."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import Final, TypeVar

import numpy as np
from tqdm import tqdm

from engine.classic.bots.expert.network import WEIGHTS_FILE, WILD_WEIGHTS_FILE, Weights, load, save
from engine.training.classic.bidding import learn_to_bid
from engine.training.classic.checkpoints import Checkpoints
from engine.training.classic.forecasting import learn_to_forecast
from engine.training.classic.growing import grown, new_weights
from engine.training.classic.guessing import learn_to_guess
from engine.training.classic.playing import learn_to_play, paces

_ROUNDS_PER_LATER_ROUND: Final = 9

_T = TypeVar("_T")


def main() -> None:
    arguments = _arguments()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # each trainer has its own process
    random, wild, steps = np.random.default_rng(arguments.seed), arguments.wild, arguments.auction_steps
    weights = dict(_play(arguments))
    if not wild:  # the wild rank is hidden in the auction, so the strength of a hand is judged as usual
        weights["auction"] = _last("Auction", steps, learn_to_bid(weights, steps, random))
    few = max(1, arguments.rounds // _ROUNDS_PER_LATER_ROUND)
    weights["forecast"] = _last("Forecast", few, learn_to_forecast(weights, few, random, wild=wild))
    weights |= _last("Guess", few, learn_to_guess(weights, few, random, wild=wild))
    save(weights, arguments.out)


def _arguments() -> Namespace:
    parser = ArgumentParser(prog="python -m engine.training.classic", description=__doc__)
    parser.add_argument("--wild", action="store_true", help="train the weights for wild cards")
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--start", type=Path, help="the weights to start from; by default, the package's own")
    start.add_argument("--fresh", action="store_true", help="start from nothing")
    parser.add_argument("--width", type=float, default=1, help="widen the networks to this many times the standard")
    parser.add_argument("--rounds", type=_positive, default=1000, help="of self-play, 512 hands for each trainer")
    parser.add_argument("--trainers", type=_positive, default=4, help="each is a process")
    parser.add_argument("--rate", type=float, default=2e-3, help="the learning rate; use 0.005 with --fresh")
    parser.add_argument("--auction-steps", type=_positive, default=1200, help="of 480 deals each")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--checkpoints", type=Path, help="a folder to save progress in, and to resume from")
    parser.add_argument("--out", type=Path, help="by default, the package's own weights")
    arguments = parser.parse_args()
    packaged = WILD_WEIGHTS_FILE if arguments.wild else WEIGHTS_FILE
    arguments.start, arguments.out = arguments.start or packaged, arguments.out or packaged
    for folder in filter(None, (arguments.out.parent, arguments.checkpoints)):
        if not os.access(folder, os.W_OK):
            parser.error(f"cannot write to {folder}")
    if not (arguments.fresh or arguments.start.is_file()):
        parser.error(f"cannot read {arguments.start}")
    if arguments.wild and arguments.fresh:
        parser.error("--wild needs weights that can bid: give it those of a --fresh run with --start")
    return arguments


def _play(arguments: Namespace) -> Weights:
    checkpoints = arguments.checkpoints and Checkpoints(arguments.checkpoints, wild=arguments.wild)
    done, start = (checkpoints and checkpoints.latest()) or (0, arguments.start)
    # A run that is resumed must not play the same deals again.
    random, *randoms = np.random.default_rng([arguments.seed, done]).spawn(1 + arguments.trainers)
    weights = new_weights(random) if arguments.fresh and not done else load(start)
    weights = grown(weights, random, arguments.width)
    rounds = learn_to_play(weights, paces(arguments.rate, arguments.rounds, done), randoms, wild=arguments.wild)
    for number, weights in enumerate(tqdm(rounds, "Play", arguments.rounds, initial=done), done + 1):
        if checkpoints:
            checkpoints.keep(weights, number, is_last=number == arguments.rounds)
    return weights


def _last(stage: str, steps: int, progress: Iterable[_T]) -> _T:
    return deque(tqdm(progress, stage, steps), maxlen=1).pop()


def _positive(text: str) -> int:
    if int(text) < 1:
        raise ArgumentTypeError("must be at least 1")
    return int(text)


if __name__ == "__main__":
    main()
