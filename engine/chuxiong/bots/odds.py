"""What the tricks prove about the unseen cards, how likely they are to beat a play, and what a card is worth."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain
from math import prod
from typing import Final

from engine.cards import Card, Cards, without
from engine.chuxiong.rules import PACK, points_in
from engine.chuxiong.tricks import Lead, Played, Strength
from engine.chuxiong.units import PAIR, SUITS_IN_PLAY, TRUMPS, Order, height, pairs_in, units_in
from engine.chuxiong.view import ChuxiongView

_KINDS = tuple(dict.fromkeys(PACK))

_COVERS_ANOTHER_PART: Final = 0.7
"""If a seat's trumps can ruff the biggest part of a throw, the chance that they can ruff one more part."""

# What a card is worth while it stays in the hand, in points. The index is its step, from the ten up.
_SIDE_WORTH: Final = (0.0, 0.5, 1.0, 2.0, 6.0)
_TRUMP_WORTH: Final = (9.0, 9.5, 10.0, 10.5, 11.0, 13.0, 15.0, 18.0, 22.0)
PAIR_WORTH: Final = 4.0
A_SPRING: Final = 500.0
"""The extra value of a trick when a declared spring depends on it."""
_POINTS_TAKEN_LATER: Final = 0.5
"""The share of the points still in any hand that the landlord will capture later."""


class Evidence:
    """What the tricks so far prove about each seat's cards. Every attribute is a list by seat.

    It does not use what a seat's tractors prove, nor the fact that somebody could beat a failed throw.
    """

    def __init__(self, view: ChuxiongView) -> None:
        self._order = view.order
        self.played: list[Cards] = [() for _ in view.counts]
        self.shown: list[Counter[Card]] = [Counter() for _ in view.counts]  # in a failed throw, and still held
        self.most: list[dict[Card, int]] = [{} for _ in view.counts]  # the most copies that it can hold, if under two
        for trick in (*view.tricks, view.trick) if view.trick else view.tricks:
            if trick.failed_throw:
                self.shown[trick.leader] |= Counter(trick.failed_throw.attempt)
            if trick.lead.kind == "throw":
                self._note_throw(trick.lead, trick.leader)
            for played in trick.plays:
                if played.callout != "dragon":
                    self._note_duties(played, trick.lead)
                self._lay_down(played)

    def _note_throw(self, lead: Lead, leader: int) -> None:
        """The throw succeeded, so nobody else holds a higher single or pair than any in it."""
        for part in lead.parts:
            if len(part) <= PAIR:
                higher = [card for card in self._suit(lead.suit) if self._order.step[card] > height(part, self._order)]
                for seat in set(range(len(self.most))) - {leader}:
                    self._limit(seat, higher, len(part) - 1)

    def _note_duties(self, played: Played, lead: Lead) -> None:
        suit = self._order.sole_suit(played.cards)
        if suit != lead.suit:
            for card in self._suit(lead.suit):
                self._limit(played.seat, [card], played.cards.count(card))
        owed_pairs = suit == lead.suit or (suit == TRUMPS and lead.kind == "throw")
        if suit and owed_pairs and len(pairs_in(played.cards)) < lead.pairs:
            self._limit(played.seat, (card for card in self._suit(suit) if played.cards.count(card) < PAIR), 1)

    def _lay_down(self, played: Played) -> None:
        self.played[played.seat] += played.cards
        if self.shown[played.seat]:
            self.shown[played.seat] -= Counter(played.cards)
        most = self.most[played.seat]
        for card in played.cards:
            most[card] = most.get(card, PAIR) - 1

    def _limit(self, seat: int, cards: Iterable[Card], copies: int) -> None:
        for card in cards:
            self.most[seat][card] = min(copies, self.most[seat].get(card, PAIR))

    def _suit(self, suit: str) -> Cards:
        return self._order.of_suit(_KINDS, suit)


class Odds:
    """Assumes that each unseen card is, independently, in the kitty or in any hand that may still have its suit."""

    def __init__(self, view: ChuxiongView, order: Order) -> None:
        self.order = order
        self.others = [seat for seat in range(view.rules.players) if seat != view.seat]
        tricks = (*view.tricks, view.trick) if view.trick else view.tricks
        played = (played.cards for trick in tricks for played in trick.plays)
        unseen = order.arranged(without(PACK, chain(view.hand, view.buried, *played)))
        self.unseen = {suit: order.of_suit(unseen, suit) for suit in SUITS_IN_PLAY}

        voids = {
            (played.seat, trick.lead.suit)
            for trick in tricks
            for played in trick.plays
            if played.callout != "dragon" and order.sole_suit(played.cards) != trick.lead.suit
        }
        set_aside = len(unseen) - sum(view.counts[seat] for seat in self.others)
        self._shares: dict[tuple[int, str], float] = {}
        for suit in SUITS_IN_PLAY:
            room = {seat: view.counts[seat] for seat in self.others if (seat, suit) not in voids}
            places = max(1, set_aside + sum(room.values()))
            self._shares |= {(seat, suit): count / places for seat, count in room.items()}

    def share(self, seat: int, suit: str) -> float:
        """The chance that `seat` holds any one unseen card of `suit`."""
        return self._shares.get((seat, suit), 0.0)

    def may_be_held(self, suit: str) -> bool:
        return bool(self.unseen[suit]) and any(self.share(seat, suit) for seat in self.others)

    def holds(self, lead: Lead, best: Strength, against: Iterable[int]) -> float:
        """The chance that none of these seats can beat a play of strength `best`."""
        return prod(1 - self.beats(seat, lead, best) for seat in against)

    def beats(self, seat: int, lead: Lead, best: Strength) -> float:
        if lead.kind == "dragon":
            return 0.0
        size = len(lead.parts[0])
        # A throw on the table has succeeded, so nobody has higher cards in its suit.
        in_suit = 0.0 if best.ruffs or lead.kind == "throw" else self.has_higher(seat, lead.suit, size, best.height)
        if lead.suit == TRUMPS:
            return in_suit
        void = (1 - self.share(seat, lead.suit)) ** len(self.unseen[lead.suit])
        ruffs = self.has_higher(seat, TRUMPS, size, best.height if best.ruffs else -1)
        return min(1.0, in_suit + void * ruffs * _COVERS_ANOTHER_PART ** (len(lead.parts) - 1))

    def has_higher(self, seat: int, suit: str, size: int, than: int) -> float:
        """The chance that `seat` holds a unit of `size` cards in `suit` that is higher than the step `than`."""
        cards: Cards = self.unseen[suit]
        if size == 1:
            higher = sum(self.order.step[card] > than for card in cards)
        else:
            higher = sum(height(unit, self.order) > than for unit in units_in(cards, size, self.order))
        return 1 - (1 - self.share(seat, suit) ** size) ** higher


def card_worth(card: Card, order: Order) -> float:
    return (_TRUMP_WORTH if order.suit[card] == TRUMPS else _SIDE_WORTH)[order.step[card]]


def worth(cards: Cards, hand: Cards, order: Order) -> float:
    """The power to take tricks that `hand` gives up with `cards`."""
    pairs_spent = sum(hand.count(card) == 2 for card in set(cards))
    return sum(card_worth(card, order) for card in cards) + PAIR_WORTH * pairs_spent


def landlords_gain(cards: Cards, takes: float) -> float:
    """The landlord's gain if these cards' points go into this trick, which the landlord wins with chance `takes`."""
    return points_in(cards) * (takes - _POINTS_TAKEN_LATER)
