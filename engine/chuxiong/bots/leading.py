"""Choosing a lead."""

from collections.abc import Iterator
from itertools import chain
from typing import Final

from engine.cards import Cards
from engine.chuxiong.bots.odds import Odds
from engine.chuxiong.bots.worth import A_SPRING, landlords_gain, worth
from engine.chuxiong.leads import read_lead
from engine.chuxiong.order import SUITS_IN_PLAY, TRUMPS
from engine.chuxiong.throws import failure, is_beaten
from engine.chuxiong.units import PAIR, SINGLE, dragons_in, split, units_in
from engine.chuxiong.view import ChuxiongView
from engine.chuxiong.winning import strength

_POINTS_DRAWN: Final = 4.0
"""By each card led, from each other hand."""
_WORTH_OF_A_WINNER: Final = 0.2
"""The part of its worth that a card wastes by winning now, when it could have won later."""
_DRAWING_TRUMPS: Final = 8.0
"""To the landlord, for each trump led while the farmers may hold some."""
_PARTNER_HELPS: Final = 0.7
"""How often a farmer who could take a partner's lead from the landlord does."""


def leads(view: ChuxiongView, odds: Odds) -> list[Cards]:
    """Best first. The only throws among them are those that no unseen card could break."""
    return sorted(dict.fromkeys(_candidates(view.hand, odds)), key=lambda cards: -_value(cards, view, odds))


def _candidates(hand: Cards, odds: Odds) -> Iterator[Cards]:
    order = odds.order
    yield from dragons_in(hand)
    for suit in SUITS_IN_PLAY:
        cards, unseen = order.of_suit(hand, suit), odds.unseen[suit]
        parts = split(cards, order)
        masters = order.arranged(chain(*(part for part in parts if not is_beaten(part, unseen, order))))
        if masters and not failure(read_lead(masters, order), [unseen], order):
            yield masters
        yield from (*parts, *units_in(cards, PAIR, order), *units_in(cards, SINGLE, order))


def _value(cards: Cards, view: ChuxiongView, odds: Odds) -> float:
    lead = read_lead(cards, odds.order)
    best = strength(cards, lead, odds.order)
    drawn = _POINTS_DRAWN * len(cards) * len(odds.others)
    if view.seat == view.landlord:
        holds = odds.holds(lead, best, odds.others)
        gain = holds * (drawn + (A_SPRING if view.spring else 0)) + landlords_gain(cards, holds)
        if lead.suit == TRUMPS and odds.may_be_held(TRUMPS):
            gain += _DRAWING_TRUMPS * len(cards)
    else:
        partners = [seat for seat in odds.others if seat != view.landlord]
        holds = odds.holds(lead, best, (seat for seat in odds.others if seat == view.landlord))
        takes = (1 - holds) * (1 - _PARTNER_HELPS * (1 - odds.holds(lead, best, partners)))
        gain = (1 - 2 * takes) * drawn - landlords_gain(cards, takes)
    return gain - worth(cards, view.hand, odds.order) * (1 - holds * (1 - _WORTH_OF_A_WINNER))
