"""The expert and the coach. Their search is loaded on first use, so that a web process never imports numba."""

from importlib import import_module
from random import Random
from typing import Any

from engine.chuxiong import dealing, referee
from engine.chuxiong.actions import ChuxiongAction
from engine.chuxiong.rules import ChuxiongRules
from engine.chuxiong.view import ChuxiongView, view_of
from engine.game import Appraisal


def choose(view: ChuxiongView, rng: Random) -> ChuxiongAction:
    action: ChuxiongAction = _search().choose(view, rng)
    return action


def choose_quickly(view: ChuxiongView, rng: Random) -> ChuxiongAction:
    action: ChuxiongAction = _search().choose(view, rng, quickly=True)
    return action


def appraise(view: ChuxiongView, action: ChuxiongAction, rng: Random) -> Appraisal:
    appraisal: Appraisal = _search().appraise(view, action, rng)
    return appraisal


def warm_up() -> None:
    """Play the start of a hand, which calls every compiled function."""
    rules = ChuxiongRules()
    state = dealing.start(rules, dealing.deal(rules, b"warm-up", 0))
    while not state.trick:
        state = referee.apply(state, state.actor, choose(view_of(state, state.actor), Random(0)))


def _search() -> Any:
    return import_module("engine.chuxiong.bots.fast.search")
