"""Whole hands of any game, played from a seed."""

from dataclasses import dataclass
from functools import cache
from random import Random

from engine.catalog import GAMES
from engine.record import Replay, Step, decode_options, decode_rules, write_record

MOST_ACTIONS = 300


@dataclass(frozen=True)
class Setup:
    """A game under one preset and one value of its variant option."""

    name: str
    preset: str
    variant: object

    def __str__(self):
        return f"{self.name}-{self.preset}-{self.variant}"

    @property
    def game(self):
        return GAMES[self.name]

    @property
    def rules(self):
        changes = self.game.presets[self.preset].rules
        return decode_rules({"game": self.name, **changes, self.game.variant_option: self.variant})[1]

    @property
    def options(self):
        return decode_options(self.game, dict(self.game.presets[self.preset].options))

    @property
    def seats(self):
        return range(self.game.seats(self.rules))


def setups_of(*games):
    """Every preset in the first variant, and every variant under the first preset."""
    return [
        Setup(game.name, preset, value)
        for game in games
        for index, preset in enumerate(game.presets)
        for value in game.variants[: 1 if index else None]
    ]


SETUPS = setups_of(*GAMES.values())


def play_out(game, rules, seed, choose):
    """One hand, in which `choose(view, random)` acts for every seat."""
    random = Random(seed)
    deal = game.deal(rules, str(seed).encode(), seed % game.seats(rules))
    state, steps = game.start(rules, deal), []
    while turn := game.turn(state):
        assert len(steps) < MOST_ACTIONS, "the hand does not end"
        seat = random.choice(turn)
        action = choose(game.view(state, seat), random)
        steps.append(Step(seat, action, state, state := game.apply(state, seat, action)))
    return Replay(game, rules, deal, tuple(steps), state)


@cache
def sample_hands(setup, count=6):
    """Hands played by a mix of bots, time-outs and people who take any hint."""
    game = setup.game
    players = [*game.bots.values(), lambda view, _: game.default_action(view)]
    players += [lambda view, random: random.choice(game.hints(view))] * 2
    return [
        play_out(game, setup.rules, seed, lambda view, random: random.choice(players)(view, random))
        for seed in range(count)
    ]


def states_of(hand):
    return [*(step.before for step in hand.steps), hand.state]


def record_of(hand, steps=None):
    return write_record(hand.rules, hand.deal, [(step.seat, step.action) for step in hand.steps[:steps]])
