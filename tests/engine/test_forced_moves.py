"""`Game.is_forced`, against trying every action."""

from contextlib import suppress
from itertools import combinations

import pytest

from engine.classic.ranks import ranks_of
from engine.errors import IllegalAction
from engine.record import decode_action
from tests.engine.playouts import SETUPS, play_out

MOST_CARDS = 7  # every subset of a hand is tried


def legal_actions(game, view):
    plays = {cards for size in range(len(view.hand)) for cards in combinations(sorted(view.hand), size + 1)}
    if game.name == "classic":  # where suits make no difference
        plays = {tuple(sorted(ranks_of(cards))): cards for cards in plays}.values()
    for data in [{"type": "pass"}, *({"type": "play", "cards": list(cards)} for cards in plays)]:
        action = decode_action(game, data)
        with suppress(IllegalAction):
            game.preview(view, next((reading.action for reading in game.readings(view, action)), action))
            yield action


@pytest.mark.parametrize("setup", [setup for setup in SETUPS if setup.preset in ("standard", "wild")], ids=str)
def test_a_play_is_forced_when_no_other_is_legal(setup):
    game, verdicts = setup.game, set()
    for seed in range(8):
        for step in play_out(game, setup.rules, seed, lambda view, random: random.choice(game.hints(view))).steps:
            view = game.view(step.before, step.seat)
            if view.phase == "play" and len(view.hand) <= MOST_CARDS:
                forced = game.is_forced(view, step.action)
                assert forced == (len(list(legal_actions(game, view))) == 1), (view, step.action)
                verdicts.add(forced)
    assert verdicts == {True, False}


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_before_the_play_only_a_bid_with_both_jokers_is_forced(setup):
    game = setup.game
    for seed in range(8):
        for step in play_out(game, setup.rules, seed, lambda view, _: game.hints(view)[0]).steps:
            view = game.view(step.before, step.seat)
            if view.phase != "play":
                must_bid = setup.preset == "room" and view.phase == "bid" and {"D", "X"} <= set(view.hand)
                assert game.is_forced(view, step.action) == must_bid
