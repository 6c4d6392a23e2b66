"""Guessing the unseen cards from the play so far.

One network proposes layouts, a rank at a time. A second weighs each whole layout by how well it explains the plays.
"""

from typing import Final

import numpy as np

from engine.classic.bots.expert.network import Array, Context, Weights, activations
from engine.classic.bots.fast.clues import describe_clues, describe_layouts
from engine.classic.bots.fast.guesses import GUESS_LOGITS, GUESSED_RANKS, guessed
from engine.classic.bots.fast.packed import IntRows, Ints

_PROPOSED_PER_DRAWN: Final = 3


def likely_layouts(weights: Weights, table: Ints, position: Array, wanted: int, luck: np.random.Generator) -> IntRows:
    """Copies of the table with guessed hands, in random order. A likely layout may come several times."""
    reading = activations(weights["guess"], describe_clues(table[None], position))[-1]
    logits, context = reading[:, :GUESS_LOGITS].copy(), reading[:, GUESS_LOGITS:]
    proposed = guessed(table[None], logits, luck.random((_PROPOSED_PER_DRAWN * wanted, GUESSED_RANKS), np.float32))
    owners = np.zeros(len(proposed), np.int64)
    fits = activations(weights["fit"], describe_layouts(proposed), Context(context, owners))[-1][:, 0]
    shares = np.exp(fits - fits.max()).cumsum(dtype=np.float64)
    # Evenly spaced marks give each layout its share of the draws, with less noise than separate draws.
    marks = (luck.random() + np.arange(wanted)) * shares[-1] / wanted
    drawn: IntRows = proposed[luck.permutation(shares[:-1].searchsorted(marks))]
    return drawn
