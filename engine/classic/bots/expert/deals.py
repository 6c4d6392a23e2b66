"""Guesses at the whole deal before the first lead, and how each would go for a given landlord."""

from functools import cache
from random import Random
from typing import Final, NamedTuple

import numpy as np

from engine.cards import without
from engine.classic.bots.expert import auction
from engine.classic.bots.expert.forecast import calibrated
from engine.classic.bots.expert.network import Array, activations, weights_for
from engine.classic.bots.expert.tables import place_of
from engine.classic.bots.fast.features import describe_all_hands
from engine.classic.bots.fast.packed import IntRows, pack
from engine.classic.bots.fast.plans import plan_costs, plausible_swap
from engine.classic.bots.fast.table import BID, HAND, KNOWN, LANDLORD, new_tables, opened
from engine.classic.dealing import KITTY_SIZE, pack_for
from engine.classic.ranks import SMALL, ranks_of
from engine.classic.rules import SEATS, seat_after
from engine.classic.view import ClassicView

# A plan that is cheaper by this much adds 1 to a hand's strength. The wild rank makes the average plan cheaper too.
_COST_PER_STRENGTH: Final = 200
_WILD_PAR: Final = 155


class Outlook(NamedTuple):
    """By deal, for the landlord."""

    chance: Array
    payment: Array  # from each farmer, for a bid of 1 and no raise


class Deals:
    """Deals that fit the cards that the seat has seen. What was said is not taken into account here."""

    def __init__(self, view: ClassicView, count: int, random: Random) -> None:
        assert view.seat is not None
        self._rules, luck = view.rules, np.random.default_rng(random.getrandbits(64))
        kitty, given = view.kitty or (), view.swap.given if view.swap else ()
        own = without(view.hand, kitty) if view.seat == view.landlord else view.hand
        unseen = 1 << 4 * np.array(ranks_of(without(pack_for(view.rules), (*own, *kitty, *given))))
        piles = np.split(luck.permuted(np.tile(unseen, (count, 1)), axis=1), [KITTY_SIZE - len(kitty), -len(own)], 1)
        hidden, giver, receiver = (pile.sum(axis=1) for pile in piles)
        if given:
            passed_on = np.array([*map(plausible_swap, receiver)])
            giver, receiver = giver + passed_on, receiver - passed_on + pack(ranks_of(given))
        step = (view.swap and view.swap.direction) or 1

        self.hands = np.full((count, SEATS), pack(ranks_of(own)))
        """By deal and seat, without the kitty."""
        self.hands[:, seat_after(view.seat, step)], self.hands[:, seat_after(view.seat, -step)] = receiver, giver
        different, places = np.unique(self.hands, return_inverse=True)  # the seat's own hand is in every deal
        self.strengths = auction.strengths(different, view.rules)[places]
        """By deal and seat, as judged in the auction."""
        self._kitties = hidden + pack(ranks_of(kitty))
        if view.rules.wild and view.wild_rank is None:
            self._wild_ranks = np.arange(count) % SMALL
        else:
            self._wild_ranks = np.full(count, place_of(view.wild_rank))
        self.outlook, self.later_strengths = cache(self._outlook), cache(self._later_strengths)

    def _outlook(self, landlord: int, shows: bool) -> Outlook:
        tables = opened(self._tables(landlord)) if shows else self._tables(landlord)
        outputs = activations(weights_for(self._rules.wild)["critic"], describe_all_hands(tables))[-1]
        return Outlook(*calibrated(outputs, self._rules, is_landlord=True, open_share=float(shows)))

    def _later_strengths(self, landlord: int, with_kitty: bool) -> Array:
        """By deal and seat, once the wild rank is shown."""
        tables = self._tables(landlord)
        if not with_kitty:
            tables[:, HAND + LANDLORD] -= tables[:, KNOWN + LANDLORD]
        gains = plan_costs(self.hands) - plan_costs(np.roll(tables[:, HAND : HAND + SEATS], landlord, axis=1))
        return np.asarray(self.strengths + (gains - _WILD_PAR * self._rules.wild) / _COST_PER_STRENGTH, np.float32)

    def _tables(self, landlord: int) -> IntRows:
        rules, hands = self._rules, np.roll(self.hands, -landlord, axis=1)
        tables = new_tables(hands, self._kitties, self._wild_ranks, rules.mode == "speed", rules.rocket_kickers)
        tables[:, BID] = 3  # it says nothing to a critic that sees all the cards
        return tables
