"""A seat's reading of the table: who is on its side, and what each of its plays is worth.

The weights here and in `leading` and `following` were tuned on games between bots.
"""

from math import exp, prod
from typing import Final, NamedTuple

from engine.classic.bots.odds import holdings
from engine.classic.planning import Plan, Planner
from engine.classic.ranks import tally_of
from engine.classic.rules import seat_after
from engine.classic.shapes import BOMB, PAIR, ROCKET, SINGLE, TRIO, Combo
from engine.classic.view import ClassicView

WORTH_A_TRY: Final = 0.5
"""The chance of winning at once for which a seat drops all other plans."""
REAL_DANGER: Final = 0.2
"""The chance of losing at once for which it does."""


class _Control(NamedTuple):
    """The `worth` of a play that nobody can answer, which fades by 1/e with each `fade` answers to be expected."""

    worth: float
    fade: float


_CONTROL: Final = {SINGLE: _Control(1.0, 1.8), PAIR: _Control(1.25, 1.65), TRIO: _Control(1.5, 0.75)}
_CHAIN_CONTROL: Final = _Control(0.9, 0.65)
_BOMB_WORTH: Final = {BOMB: 1.9, ROCKET: 2.3}
_WORTH_PER_RANK: Final = 0.015
_LANDLORD_WEIGHT: Final = 2.3  # a farmer has one opponent to reckon with, but the stronger one


class Position:
    """Costs are counted in leads: a low single needs one to be played, and a bomb wins about two."""

    def __init__(self, view: ClassicView) -> None:
        assert view.seat is not None
        others = holdings(view)
        self.view = view
        self.hand = tally_of(view.hand)
        self.partner = next((seat for seat in others if view.landlord not in (seat, view.seat)), None)
        self.partner_is_next = self.partner == seat_after(view.seat)
        self._next = others[seat_after(view.seat)]
        self._opponents = [holding for seat, holding in others.items() if seat != self.partner]
        self.planner = Planner(self._price)
        self.plan = self.planner.plan(self.hand)

    def after(self, combo: Combo) -> Plan:
        return self.planner.after(self.hand, combo)

    def progress(self, combo: Combo) -> float:
        """How much easier the hand is to finish without `combo`; negative if it is harder."""
        return self.plan.cost - self.after(combo).cost

    def stands(self, combo: Combo) -> float:
        """The chance that no opponent can beat `combo`."""
        return prod(1 - chance for held in self._opponents for chance in (*held.answers(combo), *held.bombs(combo)))

    def loses_at_once(self, combo: Combo) -> float:
        """The chance that an opponent goes out on `combo`."""
        return max(held.goes_out_on(combo) for held in self._opponents)

    def wins_at_once(self, combo: Combo) -> float:
        """The chance that the partner goes out on `combo` before the landlord has a turn."""
        return self._next.goes_out_on(combo) if self.partner_is_next else 0.0

    def runs_out(self, plan: Plan) -> float:
        """The chance of playing all of `plan` without losing the lead, its weakest play last."""
        return prod(sorted(map(self.stands, plan.plays))[1:])

    def wins_from_lead(self, plan: Plan) -> float:
        """The chance of ending the hand once in the lead, by running out or through a partner on one card."""
        lowest = min(part.low for part in plan.parts)
        return max(self.runs_out(plan), self.wins_at_once(Combo(SINGLE, lowest)))

    def _price(self, combo: Combo) -> float:
        if combo.is_bomb:
            return -_BOMB_WORTH[combo.shape]
        answers = sum(sum(held.answers(combo)) for held in self._opponents)
        if self.partner is not None:
            answers *= _LANDLORD_WEIGHT
        worth, fade = _CONTROL.get(combo.shape, _CHAIN_CONTROL)
        return 1 - worth * exp(-answers / fade) - _WORTH_PER_RANK * combo.low
