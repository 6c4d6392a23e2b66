"""Hands and plays packed into integers, so that a search can compare and subtract them quickly."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Final

from msgspec import Struct

from engine.cards import Cards
from engine.classic import wild
from engine.classic.actions import Pass, Play
from engine.classic.ranks import BIG, NAMES, SMALL, Rank, Ranks, Tally, pick, ranks_of
from engine.classic.shapes import BOMB, SHAPES, SINGLE, Combo

Packed = int
"""Some cards, as one byte for the count of each rank. Adding and subtracting work on all the ranks at once."""

_BITS: Final = 8
_FIELD: Final = (1 << _BITS) - 1
_ONE_CARD: Final = tuple(1 << _BITS * rank for rank in range(len(NAMES)))
_EACH_RANK: Final = sum(_ONE_CARD)
_GUARDS: Final = 8 * _EACH_RANK  # a subtraction clears the guard of each rank that has too few cards

_SPAN: Final = 16  # more than any rank or length
_KINDS: Final = {shape: (index + 1) * _SPAN * _SPAN for index, shape in enumerate(SHAPES)}
_BOMBS: Final = (len(SHAPES) + 1) * _SPAN * _SPAN

ONLY_BOMBS_BEAT: Final = Combo(SINGLE, BIG)
STEPS_TO_LIST_A_PLAY: Final = 3


class TooHard(Exception):
    """A search has used up its budget."""


class Budget:
    """Counts a search's steps. A step is about the work of trying one move."""

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int = 1) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooHard


def pack(ranks: Iterable[Rank]) -> Packed:
    return sum(map(_ONE_CARD.__getitem__, ranks))


def pack_tally(tally: Tally) -> Packed:
    return int.from_bytes(tally, "little")


def tally(cards: Packed) -> Tally:
    return tuple(cards.to_bytes(len(NAMES), "little"))


def unpack(cards: Packed) -> Ranks:
    """Low to high."""
    return tuple(rank for rank, count in enumerate(tally(cards)) for _ in range(count))


def text(cards: Packed) -> str:
    return "".join(NAMES[rank] for rank in unpack(cards))


def size(cards: Packed) -> int:
    return cards % _FIELD


def lowest(cards: Packed) -> Rank:
    return ((cards & -cards).bit_length() - 1) // _BITS


def lowest_field(cards: Packed) -> Packed:
    """A mask for the count of the lowest rank."""
    return _FIELD << _BITS * lowest(cards)


def holds(hand: Packed, cards: Packed) -> bool:
    return ((hand | _GUARDS) - cards) & _GUARDS == _GUARDS


def beyond(cards: Packed, others: Packed) -> Packed:
    """The cards that are not among `others`."""
    difference = (cards | _GUARDS) - others
    kept = difference & _GUARDS
    return difference & (kept - (kept >> 3))


def selections(cards: Packed, count: int) -> Iterator[Packed]:
    """Each way to take `count` of the cards."""
    if not count:
        yield 0
    while size(cards) >= count > 0:
        card = _ONE_CARD[lowest(cards)]
        yield from (card + rest for rest in selections(cards - card, count - 1))
        cards &= ~(card * _FIELD)


class PackedPlay(Struct, frozen=True):
    """A play, or `PASS`. The plays of one shape and length have the strengths just below their `ceiling`."""

    cards: Packed
    size: int
    strength: int
    ceiling: int
    is_bomb: bool = False
    combo: Combo | None = None
    links: Packed = 0  # the ranks that it joins to the next, as a chain or the rocket

    @classmethod
    def of(cls, combo: Combo, cards: Packed) -> "PackedPlay":
        shape = combo.shape
        floor = _BOMBS + shape.power * _SPAN if shape.power else _KINDS[shape] + combo.length * _SPAN
        size, links = shape.cards_per_rank * combo.length, sum(_ONE_CARD[combo.low : combo.low + combo.length - 1])
        return cls(cards, size, floor + combo.low, floor + _SPAN, shape.power > 0, combo, links)

    def __str__(self) -> str:
        return text(self.cards) or "pass"

    def beats(self, other: "PackedPlay") -> bool:
        return self.strength > other.strength and (self.is_bomb or self.strength < other.ceiling)


PASS: Final = PackedPlay(0, 0, 0, _BOMBS)
"""Every play beats it, so it is also what a leader has to beat."""


def playable(plays: Iterable[PackedPlay], hand: Packed) -> list[PackedPlay]:
    """Those that `hand` holds, in the order to try: going out, then leaving the fewest ranks, with bombs last."""

    def order(play: PackedPlay) -> tuple[bool, int]:
        left = hand - play.cards
        return play.is_bomb and left > 0, ((left | left >> 1 | left >> 2) & _EACH_RANK).bit_count()

    guarded = hand | _GUARDS
    return sorted([play for play in plays if (guarded - play.cards) & _GUARDS == _GUARDS], key=order)


class PlayRules(Struct, frozen=True):
    """The rules that decide which plays a hand can make."""

    wild_rank: Rank | None = None
    rocket_kickers: bool = True

    def plays(self, hand: Packed) -> Iterator[PackedPlay]:
        """Every play of the hand, and so of any part of it. The plainest come first, for a caller that stops early."""
        held = tally(hand)
        bodies = sorted(wild.bodies(held, None, self.wild_rank), key=lambda body: body.shape.kickers * body.length)
        return self.completed(held, bodies)

    def completed(self, hand: Tally, bodies: Iterable[Combo], *, kickers: bool = True) -> Iterator[PackedPlay]:
        """The plays with these bodies. Those that use a wild card in place of a card of the hand come last."""
        combos = self._with_kickers(hand, bodies) if kickers else bodies
        if self.wild_rank is None or not hand[self.wild_rank]:
            yield from (PackedPlay.of(combo, pack(combo.ranks)) for combo in combos)
            return
        thrifty = []
        for combo in combos:
            spent = wild.spent(hand, combo, self.wild_rank)
            thrifty.append((combo, spent))
            yield PackedPlay.of(combo, pack(spent))
        for combo, spent in thrifty:
            if combo.shape is not BOMB:  # with a wild card it is a soft bomb, which is a body of its own
                others = _with_more_wild_cards(spent, self.wild_rank, hand[self.wild_rank])
                yield from (PackedPlay.of(combo, cards) for cards in others)

    def _with_kickers(self, hand: Tally, bodies: Iterable[Combo]) -> Iterator[Combo]:
        for body in bodies:
            if body.shape.kickers:
                yield from wild.with_kickers(hand, body, self.wild_rank, rocket_kickers=self.rocket_kickers)
            else:
                yield body

    def packed(self, action: Play | Pass) -> PackedPlay:
        if isinstance(action, Pass):
            return PASS
        return PackedPlay.of(wild.read(action, self.wild_rank), pack(ranks_of(action.cards)))

    def action(self, hand: Cards, play: PackedPlay) -> Play | Pass:
        if play.combo is None:
            return Pass()
        cards = pick(hand, unpack(play.cards))
        return wild.play_of(cards, play.combo, self.wild_rank)


def _with_more_wild_cards(spent: Ranks, wild_rank: Rank, wilds: int) -> Iterator[Packed]:
    """The same play, with spare wild cards in place of some of its other cards. They cannot replace them all."""
    plain = [rank for rank in spent if rank != wild_rank]
    spare = wilds - (len(spent) - len(plain))
    replaceable = [rank for rank in plain if rank < SMALL]
    for count in range(1, min(spare, len(plain) - 1) + 1):
        for kept in dict.fromkeys(combinations(replaceable, count)):
            yield pack(spent) - pack(kept) + count * _ONE_CARD[wild_rank]
