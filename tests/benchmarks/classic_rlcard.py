"""Classic bots against DouZero's port of the RLCard rule agent: `python -m tests.benchmarks.classic_rlcard`.

Needs `pip install --no-deps douzero`. As in DouZero's paper there is no bidding, each deal is played from both sides,
and a game is worth ±2, doubled for each bomb or rocket. Exits 1 if a full run falls short of the published figures.
"""

import random
import sys
from argparse import ArgumentParser
from types import SimpleNamespace

from douzero.env.game import GameEnv
from douzero.evaluation.rlcard_agent import RealCard2EnvCard, RLCardAgent

from engine.classic import CLASSIC
from engine.classic.actions import Pass, Play
from engine.classic.ranks import pick, ranks_of
from engine.classic.rules import ClassicRules
from tests.benchmarks.classic_matches import both_sides, report, shared_out

PUBLISHED_WINS, PUBLISHED_POINTS, FULL_RUN = 0.889, 2.29, 10_000
RULES = ClassicRules(rocket_kickers=False)
POSITIONS = ("landlord", "landlord_down", "landlord_up")
VALUES = sorted(RealCard2EnvCard.values())


def values_of(cards):
    return sorted(VALUES[rank] for rank in ranks_of(cards))


def rule_agent(view, _):
    """It is told what DouZero's environment would tell it, by that environment's own methods."""
    position, hand = POSITIONS[view.seat], values_of(view.hand)
    env = GameEnv.__new__(GameEnv)
    env.acting_player_position, env.info_sets = position, {position: SimpleNamespace(player_hand_cards=hand)}
    env.card_play_action_seq = [values_of(move.cards) for move in view.moves[-2:]]
    infoset = SimpleNamespace(
        player_hand_cards=hand.copy(),
        legal_actions=env.get_legal_card_play_actions(),
        last_move=env.get_last_move().copy(),
        last_two_moves=env.get_last_two_moves(),
        last_pid=POSITIONS[next((move.seat for move in reversed(view.moves) if move.cards), 0)],
    )
    values = RLCardAgent(position).act(infoset)
    return Play(pick(view.hand, tuple(map(VALUES.index, values)))) if values else Pass()


def both_sides_against_the_agent(name, number):
    random.seed(number)  # the rule agent falls back on the module's generator
    return both_sides(CLASSIC.bots[name], rule_agent, RULES, number)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("level", nargs="?", default="expert", choices=CLASSIC.bots)
    parser.add_argument("--deals", type=int, default=FULL_RUN)
    arguments = parser.parse_args()
    wins, points = report(arguments.level, shared_out(both_sides_against_the_agent, arguments.level, arguments.deals))
    return int(arguments.deals >= FULL_RUN and (wins < PUBLISHED_WINS or points < PUBLISHED_POINTS))


if __name__ == "__main__":
    sys.exit(main())
