"""Trains Chuxiong's expert, or fits the weights of its bidding."""

import sys
from argparse import ArgumentParser
from pathlib import Path

import numpy as np

from engine.chuxiong.bots.fast.policy import WEIGHTS_FILE
from engine.chuxiong.rules import ChuxiongRules
from engine.training.chuxiong import bidding, policy
from engine.training.chuxiong.selfplay import HANDS


def main() -> None:
    parser = ArgumentParser(prog="python -m engine.training.chuxiong", description="Trains Chuxiong's expert.")
    parser.add_argument("--steps", type=int, default=22_000, help=f"of {HANDS} hands (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="(default: %(default)s)")
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE, help="(default: the weights in use)")
    parser.add_argument("--bidding", type=int, metavar="HANDS", help="instead, fit and print the bidding's weights")
    options = parser.parse_args()
    if options.bidding:
        for players in (3, 4, 5):
            weights, error = bidding.fitted(ChuxiongRules(players=players), options.bidding, options.seed)
            sys.stdout.write(f"{players}: {weights},  # one hand is {error:.0f} points off\n")
    else:
        np.save(options.out, policy.trained(options.steps, options.seed))


if __name__ == "__main__":
    main()
