"""The expert's swap: try the likeliest few against cards that might come back, and keep the hand that bids best."""

from itertools import combinations
from random import Random
from typing import Final

import numpy as np

from engine.cards import without
from engine.classic import swap
from engine.classic.actions import ClassicAction, Swap
from engine.classic.bots.expert.auction import SCORE, SLOTS, valued
from engine.classic.bots.expert.network import Array, load
from engine.classic.bots.expert.options import Option, Verdict
from engine.classic.dealing import pack_for
from engine.classic.fast.dealt import cast_off
from engine.classic.fast.packed import pack, unpack
from engine.classic.fast.plans import plan
from engine.classic.ranks import TWO, pick, ranks_of
from engine.classic.view import ClassicView
from engine.game import Estimate

_CANDIDATES: Final = 14
_SAMPLES: Final = 64
_FIRST_WORDS: Final = [slot for (talk, _), slot in SLOTS.items() if talk.bids[0] is None]


def weigh(view: ClassicView, played: ClassicAction | None, random: Random) -> Verdict:
    ranks = ranks_of(view.hand)
    hand = pack(ranks)
    # Only the hand that is kept gets valued, so the cards that would most help an opponent are never offered.
    spare = [pack([rank]) for rank in ranks if rank < TWO]
    every_gift = sorted(set(map(sum, combinations(spare, swap.SIZE))))
    gifts = sorted(every_gift, key=lambda gift: plan(hand - gift)[0])[:_CANDIDATES]
    unseen = ranks_of(without(pack_for(view.rules), view.hand))
    returns = [cast_off(pack(random.sample(unseen, len(ranks)))) for _ in range(_SAMPLES)]

    def prospects(given: list[int]) -> Array:
        """By gift, averaged over the returns. Each hand is valued as the first bidder's."""
        values = valued(load()["auction"], np.add.outer(hand - np.array(given), returns).ravel(), view.rules)
        words = values[:, _FIRST_WORDS]
        spoken = words[np.arange(len(words)), words[..., SCORE].argmax(axis=1)]
        means: Array = spoken.reshape(len(given), _SAMPLES, 2).mean(axis=1)
        return means

    found = prospects(gifts)
    best = int(found[:, SCORE].argmax())
    after_played = prospects([pack(ranks_of(played.cards))])[0] if isinstance(played, Swap) else found[best]
    option = Option(Swap(pick(view.hand, unpack(gifts[best]))), Estimate(*found[best].tolist()))
    return Verdict(option, Estimate(*after_played.tolist()))
