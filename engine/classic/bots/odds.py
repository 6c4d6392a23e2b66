"""What the other side is likely to hold, from the cards that a seat has seen."""

from functools import cache
from math import comb, prod

from engine.cards import Cards
from engine.classic.ranks import BIG, SMALL, Tally, less, ranks_of, tally_of
from engine.classic.rules import SEATS, seat_after
from engine.classic.shapes import BOMB, ROCKET, Combo, body_lows
from engine.classic.view import ClassicView


class Holding:
    """The chances for one hidden hand of `size` cards: the `known` ones, and the rest drawn from `pool`."""

    def __init__(self, size: int, known: Tally, pool: Tally) -> None:
        self.size = size
        drawn, total = size - sum(known), sum(pool)
        self._at_least = {
            width: [_chance_of(width - sure, copies, drawn, total) for sure, copies in zip(known, pool, strict=True)]
            for width in range(1, 5)
        }

    def answers(self, combo: Combo) -> list[float]:
        """For each higher body of the same shape, the chance of holding it."""
        if combo.shape.cards_per_rank * combo.length > self.size:
            return []
        chances = self._at_least[combo.shape.width]
        lows = body_lows(combo.shape, combo.length)
        return [prod(chances[low : low + combo.length]) for low in range(combo.low + 1, lows.stop)]

    def bombs(self, combo: Combo) -> list[float]:
        """For each bomb or rocket that beats `combo` without matching it, the chance of holding it."""
        if combo.shape is ROCKET:
            return []
        rocket = self._at_least[1][SMALL] * self._at_least[1][BIG] if self.size > 1 else 0.0
        return [rocket] if combo.shape is BOMB else [rocket, *self._at_least[4]]

    def goes_out_on(self, combo: Combo) -> float:
        """The chance that the whole hand is one higher play of the same shape."""
        return min(1.0, sum(self.answers(combo))) if self.size == len(combo.ranks) else 0.0


def holdings(view: ClassicView) -> dict[int, Holding]:
    """By seat, for the two other seats."""
    known = {seat: _known_cards(view, seat) for seat in range(SEATS) if seat != view.seat}
    pool = less(view.unseen, ranks_of(card for cards in known.values() for card in cards))
    return {seat: Holding(view.counts[seat], tally_of(cards), pool) for seat, cards in known.items()}


def _known_cards(view: ClassicView, seat: int) -> Cards:
    """What is left of the kitty in the landlord's hand, and of the cards that this seat was given in the swap."""
    cards = view.kitty if view.kitty and seat == view.landlord else ()
    if view.swap and view.swap.direction and seat_after(seat, -view.swap.direction) == view.seat:
        cards += view.swap.given
    played = {card for move in view.moves for card in move.cards}
    return tuple(card for card in cards if card not in played)


@cache
def _chance_of(wanted: int, copies: int, drawn: int, total: int) -> float:
    """That `drawn` cards out of `total` include at least `wanted` of some `copies`."""
    hits = range(max(wanted, 0), min(copies, drawn) + 1)
    return sum(comb(copies, hit) * comb(total - copies, drawn - hit) for hit in hits) / comb(total, drawn)
