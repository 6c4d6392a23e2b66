"""Wild cards (癞子): what they may stand for, and the plays that a hand can make with them.

`wild` is the wild rank. It is None where there is none, and then each function gives the ordinary answer.
A `Combo` always has the ranks that a play stands for, and `spent` gives the ranks of its real cards.
"""

from collections.abc import Iterable, Iterator
from typing import Final

from msgspec.structs import replace

from engine.cards import SUITS, Card, Cards, rank_of
from engine.classic import shapes
from engine.classic.actions import Play
from engine.classic.ranks import NAMES, SMALL, Rank, Ranks, Tally, high_to_low, pick, ranks_of, tally_of
from engine.classic.shapes import BOMB, PURE_BOMB, ROCKET, SHAPES, SOFT_BOMB, BombKind, Combo, Shape
from engine.errors import IllegalAction

RANKS: Final = tuple(NAMES[:SMALL])
"""The ranks that may be drawn, and that a wild card may stand for."""


def arranged(cards: Iterable[Card], wild: Rank | None) -> Cards:
    """In the order to show: the wild cards, then the others from high to low."""
    name = None if wild is None else NAMES[wild]
    return tuple(sorted(high_to_low(cards), key=lambda card: rank_of(card) != name))


def split(hand: Tally, wild: Rank | None) -> tuple[Tally, int]:
    """The hand without its wild cards, and their number."""
    if wild is None or not hand[wild]:
        return hand, 0
    return (*hand[:wild], 0, *hand[wild + 1 :]), hand[wild]


def read(play: Play, wild: Rank | None) -> Combo:
    """What the play stands for. Raises `IllegalAction`."""
    ranks = ranks_of(play.cards)
    wilds = ranks.count(wild)
    if play.as_ is not None:
        ranks = _standing_for(ranks, play.as_, wild)
    combo = shapes.read_ranks(tuple(sorted(ranks, reverse=True)))
    if combo is None:
        raise IllegalAction("not_a_shape")
    if wilds and combo.shape is BOMB:
        return replace(combo, shape=PURE_BOMB if wilds == len(ranks) else SOFT_BOMB)
    return combo


def _standing_for(ranks: Ranks, names: tuple[str, ...], wild: Rank | None) -> Ranks:
    if wild is None:
        raise IllegalAction("no_wild_cards")
    plain = tuple(rank for rank in ranks if rank != wild)
    if len(names) != len(ranks) - len(plain):
        raise IllegalAction("wrong_wild_count", count=len(ranks) - len(plain))
    meant = (*plain, *map(NAMES.index, names))
    if not plain and meant != ranks:
        raise IllegalAction("wild_cards_alone")
    if max(map(meant.count, meant)) > len(SUITS):
        raise IllegalAction("five_of_a_rank")
    return meant


def bomb_kind(combo: Combo, wild: Rank | None) -> BombKind | None:
    """Bombs have kinds only where there are wild cards."""
    return None if wild is None else combo.shape.kind


def bomb_factor(shape: Shape, wild: Rank | None) -> int:
    """What a play multiplies the payment by."""
    if not shape.power:
        return 1
    return 2 if wild is None or shape is SOFT_BOMB else 4


def spent(hand: Tally, combo: Combo, wild: Rank | None) -> Ranks:
    """For each of `combo.ranks`, the rank of the card that plays it. A wild card is used only where one is needed."""
    plain, wilds = split(hand, wild)
    if wild is None or not wilds:
        return combo.ranks
    left = list(plain)
    if combo.shape is SOFT_BOMB:
        left[combo.low] = min(left[combo.low], 3)
    ranks = []
    for rank in combo.ranks:
        left[rank] -= 1
        ranks.append(rank if left[rank] >= 0 else wild)
    return tuple(ranks)


def wilds_spent(hand: Tally, combo: Combo, wild: Rank | None) -> int:
    return spent(hand, combo, wild).count(wild)


def play_of(hand: Cards, combo: Combo, wild: Rank | None) -> Play:
    """The action that plays `combo` from this hand. It has `as` only if a wild card stands for another rank."""
    ranks = spent(tally_of(hand), combo, wild)
    names = tuple(NAMES[meant] for meant, real in zip(combo.ranks, ranks, strict=True) if real == wild)
    return Play(pick(hand, ranks), None if ranks == combo.ranks else names)


def legal_plays(hand: Tally, to_beat: Combo | None, wild: Rank | None, *, rocket_kickers: bool) -> Iterator[Combo]:
    """Every lead, or every answer to `to_beat`, except those that only rename a wild kicker."""
    for body in bodies(hand, to_beat, wild):
        yield from with_kickers(hand, body, wild, rocket_kickers=rocket_kickers)


def bodies(hand: Tally, to_beat: Combo | None, wild: Rank | None) -> Iterator[Combo]:
    """The bodies that would lead, or beat `to_beat`, without their kickers."""
    plain, wilds = split(hand, wild)
    if wild is None or not wilds:
        yield from shapes.bodies(hand, to_beat)
        return
    for shape in SHAPES if to_beat is None else (to_beat.shape,):
        if not shape.power:
            yield from (body for body in bodies_of(hand, shape, wild) if to_beat is None or body.beats(to_beat))
    bombs = [Combo(SOFT_BOMB, rank) for rank in range(SMALL) if plain[rank] and plain[rank] + wilds >= BOMB.width]
    bombs += shapes.bodies_of(plain, BOMB)
    bombs += [Combo(PURE_BOMB, wild)] if wilds == BOMB.width else []
    bombs += shapes.bodies_of(plain, ROCKET)
    yield from (bomb for bomb in bombs if to_beat is None or bomb.beats(to_beat))


def bodies_of(hand: Tally, shape: Shape, wild: Rank) -> Iterator[Combo]:
    """Those whose gaps the wild cards can fill. `shape` is not a bomb."""
    plain, wilds = split(hand, wild)
    gaps = [max(0, shape.width - count) for count in plain]
    for length in shape.lengths:
        if length * shape.cards_per_rank > sum(hand):
            return
        for low in shapes.body_lows(shape, length):
            needed = sum(gaps[low : low + length])
            is_all_wild = needed == length * shape.cards_per_rank
            if not needed or (needed <= wilds and low < SMALL and (low == wild or not is_all_wild)):
                yield Combo(shape, low, length)


def with_kickers(hand: Tally, body: Combo, wild: Rank | None, *, rocket_kickers: bool) -> Iterator[Combo]:
    """Each way to complete `body` from the rest of the hand. A wild kicker stands for itself if it can."""
    plain, wilds = split(hand, wild)
    if not wilds or not body.shape.kickers:
        yield from shapes.with_kickers(hand, body, rocket_kickers=rocket_kickers)
        return
    # Offer every kicker that the spare wild cards could make, then keep the choices for which there are enough.
    stock, spare = list(plain), wilds - wilds_spent(hand, body, wild)
    if spare and body.shape.kicker_width == 2:
        stock[:SMALL] = [2 if count == 1 else count for count in stock[:SMALL]]
    first, second, *_ = sorted(set(range(SMALL)) - set(body.body), key=lambda rank: (rank != wild, plain[rank]))
    stock[first] += min(spare, 2)
    stock[second] += max(spare - 2, 0)
    for combo in shapes.with_kickers(tuple(stock), body, rocket_kickers=rocket_kickers):
        if wilds_spent(hand, combo, wild) <= min(wilds, len(combo.ranks) - 1):
            yield combo


def readings(cards: Cards, to_beat: Combo | None, wild: Rank | None, *, rocket_kickers: bool) -> list[Combo]:
    """The useful plays that exactly these cards make, strongest first.

    Each body comes once, whatever its kickers. A body of wild cards alone comes only at its highest rank.
    """
    hand = tally_of(cards)
    plain, _ = split(hand, wild)
    found: dict[object, Combo] = {}
    for body in bodies(hand, to_beat, wild):
        if body.length * body.shape.cards_per_rank != len(cards):
            continue
        if combo := next(with_kickers(hand, body, wild, rocket_kickers=rocket_kickers), None):
            found[body if any(plain[rank] for rank in body.body) else body.shape] = combo
    return sorted(found.values(), key=lambda combo: (combo.shape.power, combo.low), reverse=True)
