"""Turning a network's estimate of a position into the chance and the score that the coach reports."""

from typing import Final

import numpy as np

from engine.classic.bots.expert.network import BONUS, WIN, Array, bonus_unit, sigmoid
from engine.classic.rules import ClassicRules
from engine.classic.view import ClassicView
from engine.game import Estimate

# The networks learn from play without mistakes or look-ahead. Look-ahead helps two farmers more than a landlord, and
# most when they see its hand. These correct the log-odds. They are a logistic fit to games like those of the
# calibration benchmark, on other deals.
_CONFIDENCE: Final = 0.89
_FARMERS_GAIN: Final = 0.18
_FARMERS_GAIN_IF_OPEN: Final = 0.4


def calibrated(
    outputs: Array, rules: ClassicRules, *, is_landlord: bool, is_open: bool, multiplier: int = 1
) -> tuple[Array, Array]:
    """The chance of winning, and the result as ±1 with the bombs and the spring still to come, within the cap."""
    gain = _FARMERS_GAIN_IF_OPEN if is_open else _FARMERS_GAIN
    chance = sigmoid(_CONFIDENCE * outputs[..., WIN] + (-gain if is_landlord else gain))
    bonus = bonus_unit(rules.wild) * outputs[..., BONUS]
    if rules.cap:
        room = rules.cap / multiplier - 1
        bonus = np.clip(bonus, (chance - 1) * room, chance * room)
    return chance, 2 * chance - 1 + bonus


def estimate(view: ClassicView, outputs: Array) -> Estimate:
    is_landlord, is_open = view.seat == view.landlord, bool(view.shows)
    chance, result = calibrated(
        outputs, view.rules, is_landlord=is_landlord, is_open=is_open, multiplier=view.multiplier
    )
    return Estimate(float(chance), _stakes(view) * view.multiplier * float(result))


def certain_win(view: ClassicView, doublings: int) -> Estimate:
    multiplier = view.multiplier << doublings
    return Estimate(1, _stakes(view) * min(multiplier, view.rules.cap or multiplier))


def _stakes(view: ClassicView) -> int:
    """What the seat wins or loses, before bombs and a spring."""
    assert view.seat is not None
    return view.bid * (sum(view.factors) - 1 if view.seat == view.landlord else view.factors[view.seat])
