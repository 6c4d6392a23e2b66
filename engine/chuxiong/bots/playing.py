"""Choosing a lead or an answer. The bot builds a few legal plays, and estimates the points that each one gains."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import Final

from engine.cards import Cards, without
from engine.chuxiong.bots.odds import A_SPRING, Odds, landlords_gain, worth
from engine.chuxiong.following import Duty, duty_of
from engine.chuxiong.tricks import Lead, Trick, is_beaten, read_lead, strength, strength_to_beat, throw_failure
from engine.chuxiong.units import (
    PAIR,
    SINGLE,
    SUITS_IN_PLAY,
    TRUMPS,
    Order,
    dragons_in,
    pairs_in,
    split,
    tractor_sets,
    units_in,
)
from engine.chuxiong.view import ChuxiongView

# For choosing a lead.
_POINTS_DRAWN: Final = 4.0  # from each other hand, for each card led
_WORTH_OF_A_WINNER: Final = 0.2  # the share of its worth that a card wastes by winning now instead of later
_DRAWING_TRUMPS: Final = 8.0  # the landlord's gain for each trump led while the farmers may hold some
_PARTNER_HELPS: Final = 0.7  # the chance that a farmer who can win a partner's lead from the landlord does so

# For choosing an answer.
_POINTS_TO_COME: Final = 2.5  # in each card that is still to be played to the trick
_THE_LEAD: Final = 15.0  # the value of leading the next trick
_PARTNER_RESCUES: Final = 0.9  # the chance that a farmer who can win a trick from the landlord does so

_Cost = Callable[[Cards], float]


def leads(view: ChuxiongView, odds: Odds) -> list[Cards]:
    """Leads, best first. A throw is included only if no unseen card can make it fail."""
    return sorted(dict.fromkeys(_lead_candidates(view.hand, odds)), key=lambda cards: -_lead_value(cards, view, odds))


def _lead_candidates(hand: Cards, odds: Odds) -> Iterator[Cards]:
    order = odds.order
    yield from dragons_in(hand)
    for suit in SUITS_IN_PLAY:
        cards, unseen = order.of_suit(hand, suit), odds.unseen[suit]
        parts = split(cards, order)
        masters = order.arranged(chain(*(part for part in parts if not is_beaten(part, unseen, order))))
        if masters and not throw_failure(read_lead(masters, order), [unseen], order):
            yield masters
        yield from (*parts, *units_in(cards, PAIR, order), *units_in(cards, SINGLE, order))


def _lead_value(cards: Cards, view: ChuxiongView, odds: Odds) -> float:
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


def answers(view: ChuxiongView, trick: Trick, odds: Odds) -> list[Cards]:
    """Legal answers, best first."""
    candidates = dict.fromkeys(
        odds.order.arranged(cards) for cards in _answer_candidates(view.hand, trick.lead, odds.order)
    )
    return sorted(candidates, key=lambda cards: -_answer_value(cards, view, trick, odds))


def _answer_candidates(hand: Cards, lead: Lead, order: Order) -> Iterator[Cards]:
    duty = duty_of(hand, lead, order)
    if duty.dragons:
        yield from duty.dragons
        return
    for wanted in (0.0, 1.0):  # keeping points back, then shedding them

        def cost(cards: Cards, wanted: float = wanted) -> float:
            return worth(cards, hand, order) - landlords_gain(cards, wanted)

        yield _cheapest_answer(hand, duty, lead, order, cost)
        if lead.kind != "dragon":
            yield from _contenders(duty.held or order.of_suit(hand, TRUMPS), lead, order, cost)


def _cheapest_answer(hand: Cards, duty: Duty, lead: Lead, order: Order, cost: _Cost) -> Cards:
    if len(duty.held) >= lead.size:
        tractors = min(tractor_sets(duty.held, duty.tractors, order), key=cost)
        return _filled(tractors, duty.held, duty.pairs, lead.size, cost)
    answer = _filled(duty.held, hand, 0, lead.size, cost)
    if duty.trump_pairs and order.sole_suit(answer) == TRUMPS:
        return _filled((), order.of_suit(hand, TRUMPS), duty.trump_pairs, lead.size, cost)
    return answer


def _contenders(cards: Cards, lead: Lead, order: Order, cost: _Cost) -> Iterator[Cards]:
    """For each unit that matches the lead's biggest part, the cheapest play with it that matches the whole lead."""
    if len(cards) < lead.size or len(pairs_in(cards)) < lead.pairs:
        return
    for unit in units_in(cards, len(lead.parts[0]), order):
        if others := list(tractor_sets(without(cards, unit), lead.tractors[1:], order)):
            yield _filled(unit + min(others, key=cost), cards, lead.pairs, lead.size, cost)


def _filled(chosen: Cards, cards: Cards, pairs: int, size: int, cost: _Cost) -> Cards:
    """Add the cheapest other `cards` to `chosen`, until it has `pairs` pairs and then `size` cards."""
    spare = sorted(pairs_in(without(cards, chosen)), key=cost)
    chosen += tuple(chain(*spare[: max(0, pairs - len(chosen) // PAIR)]))
    singles = sorted(without(cards, chosen), key=lambda card: cost((card,)))
    return chosen + tuple(singles[: size - len(chosen)])


def _answer_value(cards: Cards, view: ChuxiongView, trick: Trick, odds: Odds) -> float:
    played = {played.seat for played in trick.plays}
    waiting = [seat for seat in odds.others if seat not in played]
    takes = _landlord_takes(cards, view, trick, waiting, odds)
    at_stake = trick.points + _POINTS_TO_COME * len(cards) * len(waiting) + (A_SPRING if view.spring else _THE_LEAD)
    gain = takes * at_stake + landlords_gain(cards, takes)
    return (gain if view.seat == view.landlord else -gain) - worth(cards, view.hand, odds.order)


def _landlord_takes(cards: Cards, view: ChuxiongView, trick: Trick, waiting: list[int], odds: Odds) -> float:
    """The chance that the trick goes to the landlord once `cards` are played."""
    standing, mine = strength_to_beat(trick, odds.order), strength(cards, trick.lead, odds.order)
    winner, best = (view.seat, mine) if mine > standing else (trick.winner, standing)
    farmers = [seat for seat in waiting if seat != view.landlord]
    unrescued = 1 - _PARTNER_RESCUES * (1 - odds.holds(trick.lead, best, farmers))
    if winner == view.landlord:
        return unrescued
    if view.landlord is not None and view.landlord in waiting:
        return odds.beats(view.landlord, trick.lead, best) * (1 + unrescued) / 2
    return 0.0
