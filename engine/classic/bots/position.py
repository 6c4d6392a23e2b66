"""The normal bot's estimates: what the other seats probably hold, and what each of its own plays is worth."""

from functools import cache
from itertools import product
from math import comb, exp, prod
from typing import Final, NamedTuple

from engine.classic import play
from engine.classic.planning import Plan, Planner
from engine.classic.ranks import BIG, SMALL, Rank, Tally, less, ranks_of, tally_of
from engine.classic.rules import SEATS, seat_after
from engine.classic.shapes import BOMB, PAIR, PURE_BOMB, ROCKET, SINGLE, SOFT_BOMB, TRIO, Combo, body_lows
from engine.classic.view import ClassicView, known_cards

# These weights were tuned on games between bots.
_AFTER_A_PASS: Final = 0.5  # a seat that passed on a play is less likely to hold an answer to it
_SPENDING_A_WILD_CARD: Final = 0.5  # a wild card that could make an answer is often kept for another
_KEPT_FOR_LAST: Final = 3  # a player's last cards make one play more often than random cards would

WORTH_A_TRY: Final = 0.5  # with this chance of winning at once, a seat drops all other plans
REAL_DANGER: Final = 0.2  # it does the same with this chance of losing at once
_BOMB_WORTH: Final = {SOFT_BOMB: 1.7, BOMB: 1.9, PURE_BOMB: 2.2, ROCKET: 2.3}
_WORTH_PER_RANK: Final = 0.015
_LANDLORD_WEIGHT: Final = 2.3  # a farmer has only one opponent, but a stronger one


class Holding:
    """The chances for one hidden hand of `size` cards: the `known` ones, and the rest drawn from `pool`."""

    def __init__(self, size: int, known: Tally, pool: Tally, declined: list[Combo], wild_rank: Rank | None) -> None:
        self._size = size
        self._declined = declined
        drawn, total = size - sum(known), sum(pool)
        self._at_least = {
            width: [_chance_of(width - sure, copies, drawn, total) for sure, copies in zip(known, pool, strict=True)]
            for width in range(1, 5)
        }
        self._with_wild_cards = self._at_least if wild_rank is None else _filled_up(self._at_least, wild_rank)

    def answers(self, combo: Combo) -> list[float]:
        """For each higher body of the same shape, the chance of holding it. Chains with wild cards are left out."""
        if len(combo.ranks) > self._size or combo.shape is PURE_BOMB:
            return []
        may_be_wild = combo.length == 1 and combo.shape is not BOMB
        chances = (self._with_wild_cards if may_be_wild else self._at_least)[combo.shape.width]
        declined = min((other.low for other in self._declined if other.matches(combo)), default=BIG)
        return [
            prod(chances[low : low + combo.length]) * (_AFTER_A_PASS if low > declined else 1)
            for low in range(combo.low + 1, body_lows(combo.shape, combo.length).stop)
        ]

    def bombs(self, combo: Combo) -> list[float]:
        """For each bomb or rocket that beats `combo` without matching it, the chance of holding it."""
        if combo.shape is ROCKET:
            return []
        rocket = self._at_least[1][SMALL] * self._at_least[1][BIG] if self._size > 1 else 0.0
        if combo.shape is SOFT_BOMB:
            return [rocket, *self._at_least[4]]
        return [rocket] if combo.is_bomb else [rocket, *self._with_wild_cards[4]]

    def goes_out_on(self, combo: Combo) -> float:
        """The chance that the whole hand is one higher play of the same shape."""
        if self._size != len(combo.ranks):
            return 0.0
        return min(1.0, sum(self.answers(combo)) * (_KEPT_FOR_LAST if self._size > 1 else 1))


def _filled_up(at_least: dict[int, list[float]], wild_rank: Rank) -> dict[int, list[float]]:
    """The chances of holding so many of each rank, if wild cards may make up the number."""
    filled = {width: list(chances) for width, chances in at_least.items()}
    for width, rank in product(filled, range(SMALL)):
        for held in range(1, width) if rank != wild_rank else ():
            exactly = at_least[held][rank] - at_least[held + 1][rank]
            filled[width][rank] += exactly * at_least[width - held][wild_rank] * _SPENDING_A_WILD_CARD
    return filled


def holdings(view: ClassicView) -> dict[int, Holding]:
    """By seat, for the two other seats."""
    known = {seat: known_cards(view, seat) for seat in range(SEATS) if seat != view.seat}
    pool = less(view.unseen, ranks_of(card for cards in known.values() for card in cards))
    return {
        seat: Holding(view.counts[seat], tally_of(known[seat]), pool, _declined(view, seat), view.wild_rank)
        for seat in known
    }


def _declined(view: ClassicView, seat: int) -> list[Combo]:
    """The plays of the other side on which `seat` passed."""
    passes = (index for index, move in enumerate(view.moves) if move.seat == seat and not move.cards)
    let_go = (play.standing(view.moves[:index]) for index in passes)
    return [play.combo_of(move) for move in let_go if move and move.shape and view.landlord in (seat, move.seat)]


@cache
def _chance_of(wanted: int, copies: int, drawn: int, total: int) -> float:
    """The chance that `drawn` cards out of `total` include at least `wanted` of some `copies`."""
    hits = range(max(wanted, 0), min(copies, drawn) + 1)
    return sum(comb(copies, hit) * comb(total - copies, drawn - hit) for hit in hits) / comb(total, drawn)


class _Control(NamedTuple):
    """A play that nobody can beat is worth `worth`. That is divided by e for every `fade` expected answers."""

    worth: float
    fade: float


_CONTROL: Final = {SINGLE: _Control(1.0, 1.8), PAIR: _Control(1.25, 1.65), TRIO: _Control(1.5, 0.75)}
_CHAIN_CONTROL: Final = _Control(0.9, 0.65)


class Position:
    """One seat's situation. Costs are counted in leads: a low single uses up one lead, and a bomb wins about two."""

    def __init__(self, view: ClassicView) -> None:
        assert view.seat is not None
        others = holdings(view)
        self.view = view
        self.hand = tally_of(view.hand)
        self.partner = next((seat for seat in others if view.landlord not in (seat, view.seat)), None)
        self.partner_is_next = self.partner == seat_after(view.seat)
        self._next = others[seat_after(view.seat)]
        self._opponents = [holding for seat, holding in others.items() if seat != self.partner]
        self.planner = Planner(self._price, view.wild_rank)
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
        """The chance of winning once this seat leads: it goes out itself, or leads to a partner with one card."""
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
