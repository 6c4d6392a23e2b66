"""New networks, and larger copies of trained ones that give the same outputs."""

from typing import Final

import numpy as np

from engine.classic.bots.expert.auction import AUCTION_FEATURES, SLOTS
from engine.classic.bots.expert.network import Layers, Weights
from engine.classic.bots.fast.clues import CLUE_FEATURES, LAYOUT_FEATURES
from engine.classic.bots.fast.features import CRITIC_FEATURES, MOVE_FEATURES, POSITION_FEATURES
from engine.classic.bots.fast.guesses import GUESS_LOGITS
from engine.training.descent import new_layers

_OUTPUTS: Final = 2
_FIT_CONTEXT: Final = 96
_UNIT_STEP: Final = 16  # layers of such widths multiply fastest


def _widths(scale: float) -> dict[str, tuple[int, ...]]:
    """By network: its inputs, its hidden layers and its outputs."""

    def scaled(*widths: int) -> list[int]:
        return [_UNIT_STEP * round(width * scale / _UNIT_STEP) for width in widths]

    (context,) = scaled(160)  # what the position's network adds to the first layer of the move's
    return {
        "position": (POSITION_FEATURES, *scaled(192, 160), _OUTPUTS + context),
        "move": (MOVE_FEATURES, context, *scaled(96, 64), _OUTPUTS),
        "critic": (CRITIC_FEATURES, *scaled(256, 160, 80), _OUTPUTS),
        "forecast": (POSITION_FEATURES, *scaled(192, 160), _OUTPUTS),
        "guess": (CLUE_FEATURES, 224, 160, GUESS_LOGITS + _FIT_CONTEXT),
        "fit": (LAYOUT_FEATURES, _FIT_CONTEXT, 48, 1),
        "auction": (AUCTION_FEATURES, 128, 64, 2 * len(SLOTS)),
    }


def new_weights(random: np.random.Generator) -> Weights:
    return {name: new_layers(random, *widths) for name, widths in _widths(1).items()}


def grown(weights: Weights, random: np.random.Generator, scale: float = 1) -> Weights:
    """The networks with any inputs and outputs that they lack, and at least `scale` times the standard width."""
    wanted = _widths(scale)
    return {name: _grown(layers, wanted[name], random) for name, layers in weights.items()}


def _grown(layers: Layers, wanted: tuple[int, ...], random: np.random.Generator) -> Layers:
    """No old unit listens to a new one, so the outputs stay the same. New hidden units are random, to learn."""
    widths = np.maximum(wanted, [len(layers[0]) - 1, *(layer.shape[1] for layer in layers)]).tolist()
    larger = new_layers(random, *widths)
    larger[-1][:] = 0
    for old, new in zip(layers, larger, strict=True):
        units = new[:, : old.shape[1]]
        units[:] = 0
        units[: len(old) - 1], units[-1] = old[:-1], old[-1]
    return larger
