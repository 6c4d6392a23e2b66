"""The viewer's own plays, and a quick count of whether they could keep the lead to the end."""

from typing import Final

from engine.classic.endgame.plays import Budget, Packed, PackedPlay, holds, lowest
from engine.classic.endgame.unseen import Threats, Unseen

_NEVER: Final = 100  # more leads than any hand can win back


class OwnPlays:
    """A hand is split into plays. A weak play costs a lead, and a play that stands can win one back.

    The count only spares the proof a hopeless search. It proves nothing, and may overlook a rare win.
    """

    def __init__(
        self, plays: list[PackedPlay], unseen: Unseen, opponents: list[int], threats: Threats, budget: Budget
    ) -> None:
        self.plays = plays
        self._unseen, self._opponents, self._threats, self._budget = unseen, opponents, threats, budget
        self._by_lowest: dict[int, list[PackedPlay]] = {}
        self._by_kind: dict[int, list[PackedPlay]] = {}
        for play in reversed(plays):
            self._by_lowest.setdefault(lowest(play.cards), []).append(play)
            self._by_kind.setdefault(play.ceiling, []).append(play)
        self._bombs = [play for play in plays if play.is_bomb]
        self._costs: dict[int, int] = {}
        self._totals: dict[Packed, tuple[int, int]] = {0: (0, 0)}

    def with_lowest_card(self, hand: Packed) -> list[PackedPlay]:
        """Every split of the hand has one of these."""
        plays = self._by_lowest.get(lowest(hand), [])
        self._budget.spend(2 + len(plays) // 3)
        return [play for play in plays if holds(hand, play.cards)]

    def may_keep_the_lead(self, hand: Packed) -> bool:
        return self._total(hand)[1] <= 0

    def _total(self, hand: Packed) -> tuple[int, int]:
        """The cost of the best split, and its cost if the last play is free."""
        if hand not in self._totals:
            whole = but_last = _NEVER
            for play in self.with_lowest_card(hand):
                cost, (rest, rest_but_last) = self._cost(play), self._total(hand - play.cards)
                whole, but_last = min(whole, cost + rest), min(but_last, rest, cost + rest_but_last)
            self._totals[hand] = whole, but_last
        return self._totals[hand]

    def _cost(self, play: PackedPlay) -> int:
        if play.strength not in self._costs:
            self._costs[play.strength] = self._find_cost(play)
        return self._costs[play.strength]

    def _find_cost(self, play: PackedPlay) -> int:
        alike = self._by_kind[play.ceiling]
        answers = [(seat, answer) for seat in self._opponents for answer in self._answers(seat, play)]
        if not answers:
            weakest = min(alike, key=lambda own: own.strength)
            return -1 if play.is_bomb or any(self._answers(seat, weakest) for seat in self._opponents) else 0
        top = max((answer for _, answer in answers), key=lambda answer: answer.strength)
        ends = any(answer.size == self._unseen.count(seat) for seat, answer in answers)
        if ends or not any(own.beats(top) for own in (*alike, *self._bombs)):
            return _NEVER
        # A play with only one answer stands once that answer is gone.
        return int(any(answer.strength != top.strength for _, answer in answers))

    def _answers(self, seat: int, play: PackedPlay) -> list[PackedPlay]:
        return self._threats.answers(self._unseen, seat, play)
