"""Trains the classic expert from nothing, by self-play, and writes the weights that the package ships."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import Final, TypeVar

import numpy as np
from tqdm import tqdm

from engine.classic.bots.expert.network import WEIGHTS_FILE, save
from engine.training.classic.bidding import learn_to_bid
from engine.training.classic.forecasting import learn_to_forecast
from engine.training.classic.guessing import learn_to_guess
from engine.training.classic.playing import learn_to_play, pace

_ROUNDS: Final = 1000
_AUCTION_STEPS: Final = 1200
_ROUNDS_PER_LATER_ROUND: Final = 9

_T = TypeVar("_T")


def main() -> None:
    parser = ArgumentParser(prog="python -m engine.training.classic", description=__doc__)
    parser.add_argument("--rounds", type=_positive, default=_ROUNDS, help="of self-play, 2,048 hands each")
    parser.add_argument("--auction-steps", type=_positive, default=_AUCTION_STEPS, help="of 480 deals each")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE, help="by default, the package's own weights")
    arguments = parser.parse_args()
    rounds, steps = arguments.rounds, arguments.auction_steps
    if not os.access(arguments.out.parent, os.W_OK):
        parser.error(f"cannot write to {arguments.out.parent}")

    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # each trainer has its own process
    random = np.random.default_rng(arguments.seed)
    paces = (pace(done, rounds) for done in range(rounds))
    playing = _last("Play", rounds, learn_to_play(paces, arguments.seed))
    weights = {**playing, "auction": _last("Auction", steps, learn_to_bid(playing["critic"], steps, random))}
    few = max(1, rounds // _ROUNDS_PER_LATER_ROUND)
    weights["forecast"] = _last("Forecast", few, learn_to_forecast(weights, few, random))
    weights["guess"] = _last("Guess", few, learn_to_guess(weights, few, random))
    save(weights, arguments.out)


def _last(stage: str, steps: int, progress: Iterable[_T]) -> _T:
    return deque(tqdm(progress, stage, steps), maxlen=1).pop()


def _positive(text: str) -> int:
    if int(text) < 1:
        raise ArgumentTypeError("must be at least 1")
    return int(text)


if __name__ == "__main__":
    main()
