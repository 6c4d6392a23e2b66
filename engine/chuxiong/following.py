"""The rules for following a lead: which cards and shapes a hand must play."""

from contextlib import suppress
from itertools import chain, combinations

from msgspec import Struct

from engine.cards import Cards
from engine.chuxiong.tricks import Lead
from engine.chuxiong.units import PAIR, TRUMPS, Order, dragons_in, has_tractors, is_dragon, pairs_in, tractor_sets
from engine.errors import IllegalAction


class Duty(Struct, frozen=True):
    """What a lead requires of one hand."""

    held: Cards = ()  # the hand's cards of the led suit
    tractors: tuple[int, ...] = ()  # the lengths of the tractors that it must play from those cards
    pairs: int = 0  # how many pairs it must play from them, including those in tractors
    trump_pairs: int = 0  # how many pairs it must play if it answers with trumps only
    dragons: tuple[Cards, ...] = ()  # it must play one of these, and nothing else


def duty_of(hand: Cards, lead: Lead, order: Order) -> Duty:
    if lead.kind == "dragon" and (dragons := dragons_in(hand)):
        return Duty(dragons=tuple(dragons))
    if held := order.of_suit(hand, lead.suit):
        return Duty(held, _tractors_owed(held, lead, order), _pairs_owed(held, lead))
    if lead.kind == "throw":
        return Duty(trump_pairs=_pairs_owed(order.of_suit(hand, TRUMPS), lead))
    return Duty()


def _pairs_owed(cards: Cards, lead: Lead) -> int:
    return min(lead.pairs, len(pairs_in(cards)))


def _tractors_owed(cards: Cards, lead: Lead, order: Order) -> tuple[int, ...]:
    owed: tuple[int, ...] = ()
    for length in lead.tractors:
        if has_tractors(cards, (*owed, length), order):
            owed += (length,)
    return owed


def check_follow(cards: Cards, hand: Cards, lead: Lead, order: Order) -> None:
    """Raise `IllegalAction` for the first requirement that `cards` from `hand` do not meet."""
    if len(cards) != lead.size:
        raise IllegalAction("wrong_card_count", count=lead.size)
    cards = order.arranged(cards)
    duty = duty_of(hand, lead, order)
    if duty.dragons and not is_dragon(cards):
        raise IllegalAction("must_follow_dragon")
    if duty.held:
        _check_suit(order.of_suit(cards, lead.suit), duty, lead, order)
    if order.sole_suit(cards) == TRUMPS and len(pairs_in(cards)) < duty.trump_pairs:
        raise IllegalAction("must_ruff_with_pairs", count=duty.trump_pairs)


def _check_suit(followed: Cards, duty: Duty, lead: Lead, order: Order) -> None:
    owed = min(lead.size, len(duty.held))
    if len(followed) < owed:
        raise IllegalAction("must_follow_suit", suit=lead.suit, count=owed)
    if not has_tractors(followed, duty.tractors, order):
        if len(duty.tractors) == 1:
            raise IllegalAction("must_follow_tractor", suit=lead.suit, length=duty.tractors[0])
        raise IllegalAction("must_follow_tractors", suit=lead.suit, count=len(duty.tractors), pairs=sum(duty.tractors))
    if len(pairs_in(followed)) < duty.pairs:
        raise IllegalAction("must_follow_pairs", suit=lead.suit, count=duty.pairs)


def playable(hand: Cards, lead: Lead, order: Order) -> Cards:
    """Exactly the cards of `hand` that are part of some legal answer."""
    duty = duty_of(hand, lead, order)
    if duty.dragons:
        usable = set(chain(*duty.dragons))
    elif len(duty.held) >= lead.size:
        usable = _usable(duty.held, duty.tractors, duty.pairs, lead.size, order)
    elif order.sole_suit(hand) == TRUMPS:
        usable = _usable(hand, (), duty.trump_pairs, lead.size, order)
    else:
        return hand
    return tuple(card for card in hand if card in usable)


def _usable(cards: Cards, tractors: tuple[int, ...], pairs: int, size: int, order: Order) -> set[str]:
    """If any place is left after the required pairs, any card will do. If a pair is outside the tractors, any pair."""
    if pairs * PAIR < size:
        return set(cards)
    if sum(tractors) < pairs:
        return set(chain(*pairs_in(cards)))
    return set(chain(*tractor_sets(cards, tractors, order)))


def is_only_answer(cards: Cards, hand: Cards, lead: Lead, order: Order) -> bool:
    """Whether `cards`, a legal answer, is the only one. The two copies of a card count as the same."""
    usable = playable(hand, lead, order)
    if set(usable) != set(cards):
        return False
    for other in set(combinations(sorted(usable), lead.size)) - {tuple(sorted(cards))}:
        with suppress(IllegalAction):
            check_follow(other, hand, lead, order)
            return False
    return True
