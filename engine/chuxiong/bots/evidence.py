"""What the tricks so far prove about the cards that each seat still holds."""

from collections import Counter
from collections.abc import Iterable

from engine.cards import Card, Cards
from engine.chuxiong.leads import Lead
from engine.chuxiong.order import TRUMPS
from engine.chuxiong.rules import PACK
from engine.chuxiong.tricks import Played
from engine.chuxiong.units import PAIR, height, pairs_in
from engine.chuxiong.view import ChuxiongView


class Evidence:
    """All by seat. What a seat's tractors prove, and that somebody broke a failed throw, is left out."""

    def __init__(self, view: ChuxiongView) -> None:
        self._order = view.order
        self.played: list[Cards] = [() for _ in view.counts]
        self.shown: list[Counter[Card]] = [Counter() for _ in view.counts]  # in a failed throw, and still held
        self.most: list[dict[Card, int]] = [{} for _ in view.counts]  # copies, where both are ruled out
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
        """It stood, so nobody else holds a single or a pair above one of its own."""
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


_KINDS = tuple(dict.fromkeys(PACK))
