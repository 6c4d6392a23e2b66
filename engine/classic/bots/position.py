"""A seat's reading of the table: who is on its side, and what each of its plays is worth."""

from math import exp, prod
from typing import Final

from engine.classic.bots.odds import holdings
from engine.classic.planning import Plan, Planner
from engine.classic.ranks import tally_of
from engine.classic.rules import seat_after
from engine.classic.shapes import ROCKET, Combo
from engine.classic.view import ClassicView

P = dict(
    bomb=1.3,
    rocket=2.0,
    w1=2.0,
    w2=2.0,
    w3=1.5,
    wc=1.0,
    s1=5.0,
    s2=1.2,
    s3=0.6,
    sc=0.7,
    sure=0.85,
    farm=1.6,
    lead=1.0,
    eager=0.3,
    press=3.0,
    out=3.0,
    bombres=0.5,
    over=0.5,
    overland=0.2,
    guard=0.0,
    ln=0.3,
    back=2.0,
    pr=0.0,
    tr=0.0,
    lout=20.0,
    third=0.0,
    eagerl=0.3,
    lprice=0.0,
    tilt=0.005,
    lstand=0.0,
    ostand=1.0,
    feed2=1.0,
    pout=0.0,
)


class Position:
    """Costs are counted in leads: a low single needs one to be played, and a card that nobody beats wins one."""

    def __init__(self, view: ClassicView) -> None:
        assert view.seat is not None
        others = holdings(view)
        self.view = view
        self.hand = tally_of(view.hand)
        self.next_seat = seat_after(view.seat)
        self.partner = next((seat for seat in others if view.landlord not in (seat, view.seat)), None)
        self.opponents = {seat: holding for seat, holding in others.items() if seat != self.partner}
        self.planner = Planner(self._price)
        self.plan = self.planner.plan(self.hand)

    def after(self, combo: Combo) -> Plan:
        return self.planner.after(self.hand, combo)

    def stands(self, combo: Combo) -> float:
        """The chance that no opponent can beat `combo`."""
        return prod(
            1 - chance for held in self.opponents.values() for chance in (*held.answers(combo), *held.bombs(combo))
        )

    def loses_at_once(self, combo: Combo) -> float:
        """The chance that an opponent goes out on `combo`."""
        return max(held.goes_out_on(combo) for held in self.opponents.values())

    def run_out(self, plan: Plan) -> float:
        """The chance of playing all of `plan` without losing the lead, its weakest play last."""
        return prod(sorted(map(self.stands, plan.plays))[1:])

    def _price(self, combo: Combo) -> float:
        if combo.is_bomb:
            return -P["rocket"] if combo.shape is ROCKET else -P["bomb"]
        threats = sum(sum(held.answers(combo)) for held in self.opponents.values())
        if self.partner is not None:
            threats *= P["farm"]
        k = "c" if combo.length > 1 else str(combo.shape.width)
        return 1 - P["w" + k] * exp(-threats / P["s" + k]) - P["tilt"] * combo.low
