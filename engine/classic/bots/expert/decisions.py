"""The expert's decision in any phase, and its choice of three cards to swap."""

from itertools import combinations
from random import Random
from typing import Final

import numpy as np

from engine.cards import without
from engine.classic import swap, wild
from engine.classic.actions import ClassicAction, Play, Swap
from engine.classic.bots.expert import auction, playing, staking
from engine.classic.bots.expert.auction import SCORE, SLOTS, evaluate
from engine.classic.bots.expert.network import Array, Option, Verdict, weights_for
from engine.classic.bots.fast.moves import code_for
from engine.classic.bots.fast.packed import IntRows, pack, unpack
from engine.classic.bots.fast.plans import plan, plausible_swap
from engine.classic.dealing import pack_for
from engine.classic.endgame import certain
from engine.classic.ranks import TWO, pick, ranks_of, tally_of
from engine.classic.rules import ClassicRules
from engine.classic.view import ClassicView
from engine.game import Appraisal, Estimate

_CANDIDATES: Final = 11
_SAMPLES: Final = 48
_OPENING_SLOTS: Final = [slot for (history, _), slot in SLOTS.items() if history.bids[0] is None]


def choose(view: ClassicView, random: Random) -> ClassicAction:
    if view.phase == "play":
        return certain.choose(view, lambda: playing.choose(view, random), certain.THOROUGH)
    return _before_the_play(view, None, random).best.action


def choose_quickly(view: ClassicView, random: Random) -> ClassicAction:
    if view.phase == "play":
        return certain.choose(view, lambda: playing.choose_without_look_ahead(view))
    return choose(view, random)


def appraise(view: ClassicView, played: ClassicAction, random: Random) -> Appraisal:
    weigh = playing.weigh if view.phase == "play" else _before_the_play
    (best, after_best), after_played = weigh(view, played, random)
    if _differ_only_in_suits(view, best, played):
        return Appraisal(best=played, after_best=after_best, after_played=after_best)
    return Appraisal(best=best, after_best=after_best, after_played=after_played)


def warm_up() -> None:
    """Load the weights. Importing this module has already compiled the rest."""
    for has_wild_cards in (False, True):
        weights_for(has_wild_cards)


def _before_the_play(view: ClassicView, played: ClassicAction | None, random: Random) -> Verdict:
    if view.phase == "swap":
        return _weigh_swaps(view, played, random)
    return auction.weigh(view, played) if auction.is_trained_for(view.rules) else staking.weigh(view, played, random)


def _differ_only_in_suits(view: ClassicView, action: ClassicAction, other: ClassicAction) -> bool:
    """What a wild kicker stands for does not matter either."""
    if isinstance(action, Play) and isinstance(other, Play):
        codes = {code_for(wild.read(play, view.wild_rank)) for play in (action, other)}
        return len(codes) == 1 and tally_of(action.cards) == tally_of(other.cards)
    if isinstance(action, Swap) and isinstance(other, Swap):
        return tally_of(action.cards) == tally_of(other.cards)
    return action == other


def _weigh_swaps(view: ClassicView, played: ClassicAction | None, random: Random) -> Verdict:
    """Try the most promising swaps against samples of the cards that may come back, and choose the best hand."""
    ranks = ranks_of(view.hand)
    hand = pack(ranks)
    spare = [pack([rank]) for rank in ranks if rank < TWO]
    every_gift = sorted(set(map(sum, combinations(spare, swap.SIZE))))
    gifts = sorted(every_gift, key=lambda gift: plan(hand - gift)[0])[:_CANDIDATES]
    unseen = ranks_of(without(pack_for(view.rules), view.hand))
    others = np.array([pack(random.sample(unseen, len(ranks))) for _ in range(_SAMPLES)])
    returns = np.array([plausible_swap(other) for other in others])

    asked = np.array([*gifts, pack(ranks_of(played.cards)) if isinstance(played, Swap) else gifts[0]])
    found = _mean_estimates(np.add.outer(hand - asked, returns), view.rules)
    # The seat that receives the cards gains from them, and the other two seats each pay half of that gain.
    favours = _mean_estimates(np.add.outer(asked, others - returns), view.rules)[:, SCORE]
    found[:, SCORE] -= (favours - favours[0]) / 2
    best = int(found[:-1, SCORE].argmax())
    option = Option(Swap(pick(view.hand, unpack(gifts[best]))), Estimate(*found[best].tolist()))
    return Verdict(option, Estimate(*found[-1 if played else best].tolist()))


def _mean_estimates(hands: IntRows, rules: ClassicRules) -> Array:
    """The mean over each row of hands, each valued as the first bidder's."""
    openings = evaluate(weights_for(rules.wild)["auction"], hands.ravel(), rules)[:, _OPENING_SLOTS]
    best = openings[np.arange(len(openings)), openings[..., SCORE].argmax(axis=1)]
    means: Array = best.reshape(*hands.shape, 2).mean(axis=1)
    return means
