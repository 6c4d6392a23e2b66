"""Turning a network's estimate of a position into the chance and the score that the coach reports."""

from typing import Final, NamedTuple

import numpy as np

from engine.classic.bots.expert.network import BONUS, WIN, Array, bonus_unit, sigmoid
from engine.classic.dealing import pack_for
from engine.classic.rules import ClassicRules
from engine.classic.view import ClassicView
from engine.game import Estimate


class _Correction(NamedTuple):
    confidence: float  # scales the log-odds
    farmers_gain: float  # in log-odds
    gain_if_open: float  # more, at the first lead; it shrinks as the cards are played
    mean_bonus: float  # of a finished hand


# The networks learn from play without mistakes or look-ahead. Look-ahead helps two farmers more than a landlord, and
# most when they see its hand. These are logistic fits to games like those of the calibration benchmark, on other deals.
_PLAIN: Final = _Correction(0.89, 0.18, 1.25, 0.6)
_WILD: Final = _Correction(0.72, 0, 0.7, 6)


def calibrated(
    outputs: Array, rules: ClassicRules, *, is_landlord: bool, open_share: float, multiplier: int = 1
) -> tuple[Array, Array]:
    """The chance of winning, and the result as ±1 with the bombs and the spring still to come, within the cap.

    `open_share` is the share of the pack that is still to be played against an open hand, or 0.
    """
    correction = _WILD if rules.wild else _PLAIN
    gain = (correction.farmers_gain + correction.gain_if_open * open_share) * (-1 if is_landlord else 1)
    log_odds = correction.confidence * outputs[..., WIN]
    chance = sigmoid(log_odds + gain)
    bonus = bonus_unit(rules.wild) * outputs[..., BONUS] + 2 * (chance - sigmoid(log_odds)) * correction.mean_bonus
    if rules.cap:
        room = rules.cap / multiplier - 1
        bonus = np.clip(bonus, (chance - 1) * room, chance * room)
    return chance, np.asarray(2 * chance - 1 + bonus, np.float32)


def estimate(view: ClassicView, outputs: Array) -> Estimate:
    is_landlord, share = view.seat == view.landlord, sum(view.counts) / len(pack_for(view.rules)) if view.shows else 0
    chance, result = calibrated(
        outputs, view.rules, is_landlord=is_landlord, open_share=share, multiplier=view.multiplier
    )
    return Estimate(float(chance), _stakes(view) * view.multiplier * float(result))


def certain_win(view: ClassicView, doublings: int) -> Estimate:
    multiplier = view.multiplier << doublings
    return Estimate(1, _stakes(view) * min(multiplier, view.rules.cap or multiplier))


def _stakes(view: ClassicView) -> int:
    """What the seat wins or loses, before bombs and a spring."""
    assert view.seat is not None
    return view.bid * (sum(view.factors) - 1 if view.seat == view.landlord else view.factors[view.seat])
