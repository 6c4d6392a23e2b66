"""The expert's answer in any phase, and its choice of three cards to swap."""

from itertools import combinations
from random import Random
from typing import Final

import numpy as np

from engine.cards import without
from engine.classic import swap
from engine.classic.actions import ClassicAction, Play, Swap
from engine.classic.bots.expert import auction, playing
from engine.classic.bots.expert.auction import SCORE, SLOTS, valued
from engine.classic.bots.expert.network import Array, Option, Verdict, load
from engine.classic.bots.fast.features import cast_off
from engine.classic.bots.fast.packed import IntRows, pack, unpack
from engine.classic.bots.fast.plans import plan
from engine.classic.dealing import pack_for
from engine.classic.ranks import TWO, pick, ranks_of, tally_of
from engine.classic.rules import ClassicRules
from engine.classic.view import ClassicView
from engine.game import Appraisal, Estimate

_CANDIDATES: Final = 11
_SAMPLES: Final = 48
_FIRST_WORDS: Final = [slot for (talk, _), slot in SLOTS.items() if talk.bids[0] is None]


# WAS: The expert's swap: try the likeliest few against cards that might come back, and keep the hand that stands best.


def _weigh_swaps(view: ClassicView, played: ClassicAction | None, random: Random) -> Verdict:
    ranks = ranks_of(view.hand)
    hand = pack(ranks)
    spare = [pack([rank]) for rank in ranks if rank < TWO]
    every_gift = sorted(set(map(sum, combinations(spare, swap.SIZE))))
    gifts = sorted(every_gift, key=lambda gift: plan(hand - gift)[0])[:_CANDIDATES]
    unseen = ranks_of(without(pack_for(view.rules), view.hand))
    others = np.array([pack(random.sample(unseen, len(ranks))) for _ in range(_SAMPLES)])
    returns = np.array([cast_off(other) for other in others])

    asked = np.array([*gifts, pack(ranks_of(played.cards)) if isinstance(played, Swap) else gifts[0]])
    found = _prospects(np.add.outer(hand - asked, returns), view.rules)
    # What a gift is worth to the seat that gets it, the other two pay in equal shares.
    favours = _prospects(np.add.outer(asked, others - returns), view.rules)[:, SCORE]
    found[:, SCORE] -= (favours - favours[0]) / 2
    best = int(found[:-1, SCORE].argmax())
    option = Option(Swap(pick(view.hand, unpack(gifts[best]))), Estimate(*found[best].tolist()))
    return Verdict(option, Estimate(*found[-1 if played else best].tolist()))


def _prospects(hands: IntRows, rules: ClassicRules) -> Array:
    """The mean over each row of hands, each valued as the first bidder's."""
    words = valued(load()["auction"], hands.ravel(), rules)[:, _FIRST_WORDS]
    spoken = words[np.arange(len(words)), words[..., SCORE].argmax(axis=1)]
    means: Array = spoken.reshape(*hands.shape, 2).mean(axis=1)
    return means


# WAS: The expert's answer in any phase.


def choose(view: ClassicView, random: Random) -> ClassicAction:
    if view.phase == "play":
        return playing.choose(view, random)
    return _before_the_play(view, None, random).best.action


def appraise(view: ClassicView, played: ClassicAction, random: Random) -> Appraisal:
    weigh = playing.weigh if view.phase == "play" else _before_the_play
    (best, after_best), after_played = weigh(view, played, random)
    if _differ_only_in_suits(best, played):
        return Appraisal(best=played, after_best=after_best, after_played=after_best)
    return Appraisal(best=best, after_best=after_best, after_played=after_played)


def _before_the_play(view: ClassicView, played: ClassicAction | None, random: Random) -> Verdict:
    return _weigh_swaps(view, played, random) if view.phase == "swap" else auction.weigh(view, played)


def _differ_only_in_suits(action: ClassicAction, other: ClassicAction) -> bool:
    if isinstance(action, Play | Swap) and isinstance(other, Play | Swap):
        return tally_of(action.cards) == tally_of(other.cards)
    return action == other
