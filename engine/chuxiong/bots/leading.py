"""Choosing a lead."""

from collections.abc import Iterator
from itertools import chain
from typing import Final

from engine.cards import Cards
from engine.chuxiong.bots.odds import Odds
from engine.chuxiong.bots.worth import landlords_gain, worth
from engine.chuxiong.leads import read_lead
from engine.chuxiong.order import SUITS_IN_PLAY, TRUMPS
from engine.chuxiong.throws import failure, is_beaten
from engine.chuxiong.units import PAIR, SINGLE, dragons_in, split, units_in
from engine.chuxiong.view import ChuxiongView
from engine.chuxiong.winning import strength

POINTS_DRAWN: Final = 2.0
"""By each card led, from each other hand."""
WORTH_OF_A_WINNER: Final = 0.5
"""The part of its worth that a card wastes by winning now, when it could have won later."""
DRAWING_TRUMPS: Final = 6.0
"""To the landlord, for each trump led while the farmers may hold some."""
SPLITTING: Final = 8.0
PARTNER_HELPS: Final = 0.7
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
    order = odds.order
    lead = read_lead(cards, order)
    best = strength(cards, lead, order)
    drawn = POINTS_DRAWN * len(cards) * len(odds.others)
    splitting = SPLITTING * sum(cards.count(card) < view.hand.count(card) for card in cards)
    if view.seat == view.landlord:
        holds = odds.holds(lead, best, odds.others)
        if view.spring:
            return holds + (lead.suit == TRUMPS) * holds**4 * len(cards) / 10 - splitting / 100
        gain = holds * drawn + landlords_gain(cards, holds)
        if lead.suit == TRUMPS and any(odds.unseen[TRUMPS] and odds.share(seat, TRUMPS) for seat in odds.others):
            gain += DRAWING_TRUMPS * len(cards)
    else:
        partners = [seat for seat in odds.others if seat != view.landlord]
        holds = odds.holds(lead, best, (seat for seat in odds.others if seat == view.landlord))
        takes = (1 - holds) * (1 - PARTNER_HELPS * (1 - odds.holds(lead, best, partners)))
        gain = (1 - 2 * takes) * drawn - landlords_gain(cards, takes)
    return gain - splitting - worth(cards, view.hand, order) * (1 - holds * (1 - WORTH_OF_A_WINNER))
