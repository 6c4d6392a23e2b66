"""Classic bots against DouZero's port of the RLCard rule agent: `python -m tests.benchmarks.classic_rlcard`.

Needs `pip install --no-deps douzero`. As in DouZero's paper there is no bidding, each deal is played from both sides,
and a game is worth ±2, doubled for each bomb or rocket. Exits 1 if a full run falls short of the published figures.
"""

import random
import sys
from argparse import ArgumentParser
from statistics import fmean, stdev
from types import SimpleNamespace

from douzero.env.game import GameEnv
from douzero.evaluation.rlcard_agent import RealCard2EnvCard, RLCardAgent

from engine.classic import CLASSIC
from engine.classic.actions import Bid, Pass, Play
from engine.classic.bots.expert import playing
from engine.classic.ranks import pick, ranks_of
from engine.classic.rules import ClassicRules

PUBLISHED_WINS, PUBLISHED_POINTS, FULL_RUN = 0.889, 2.29, 10_000
RULES = ClassicRules(rocket_kickers=False)
POSITIONS = ("landlord", "landlord_down", "landlord_up")
VALUES = sorted(RealCard2EnvCard.values())
BOTS = {
    "win-seeking": lambda view, _: playing.choose(view, greed=0),
    "score-seeking": lambda view, _: playing.choose(view, greed=1),
    **CLASSIC.bots,
}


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


def landlord_points(number, landlord, farmers, rules=RULES):
    random.seed(number)  # the rule agent falls back on the module's generator
    dice = random.Random(number)
    state = CLASSIC.start(rules, CLASSIC.deal(rules, f"rlcard:{number}".encode(), 0))
    for seat, action in enumerate((Bid(1), Pass(), Pass())):
        state = CLASSIC.apply(state, seat, action)
    while state.turn:
        (seat,) = state.turn
        state = CLASSIC.apply(state, seat, (farmers if seat else landlord)(CLASSIC.view(state, seat), dice))
    bombs = sum(move.shape in ("bomb", "rocket") for move in state.moves)
    return (-2 if state.hands[0] else 2) * 2**bombs


def match(name, bot, opponent, deals, rules=RULES):
    """Prints and returns the share of games won and the points a game."""
    pairs = [(landlord_points(n, bot, opponent, rules), -landlord_points(n, opponent, bot, rules)) for n in deals]
    wins, points = [fmean(game > 0 for game in pair) for pair in pairs], [fmean(pair) for pair in pairs]
    margin = 1.96 / len(pairs) ** 0.5
    as_landlord, as_farmers = (fmean(game > 0 for game in side) for side in zip(*pairs, strict=True))
    print(
        f"{name:<24}won {fmean(wins):.2%} ± {margin * stdev(wins):.2%} (landlord {as_landlord:.1%}, "
        f"farmers {as_farmers:.1%}), {fmean(points):+.3f} ± {margin * stdev(points):.3f} a game",
        flush=True,
    )
    return fmean(wins), fmean(points)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", default=["win-seeking", "score-seeking", "expert"], help=", ".join(BOTS))
    parser.add_argument("--deals", type=int, default=FULL_RUN)
    arguments = parser.parse_args()
    results = [match(name, BOTS[name], rule_agent, range(arguments.deals)) for name in arguments.bots]
    wins, points = map(max, zip(*results, strict=True))
    return int(arguments.deals >= FULL_RUN and (wins < PUBLISHED_WINS or points < PUBLISHED_POINTS))


if __name__ == "__main__":
    sys.exit(main())
