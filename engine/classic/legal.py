"""Every legal action, once for each choice of ranks. Suits never matter, so a rank is played by its first cards."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from engine.cards import SUITS
from engine.classic import shapes, swap, wild
from engine.classic.actions import ClassicAction, Pass, Play, Swap
from engine.classic.ranks import NAMES, SMALL, Rank, Tally, pick, ranks_of, tally_of
from engine.classic.shapes import SOFT_BOMB, Combo
from engine.classic.view import ClassicView, choices


def legal(view: ClassicView) -> Iterator[ClassicAction]:
    if view.is_my_turn and view.phase == "swap":
        given = dict.fromkeys(combinations(ranks_of(view.hand), swap.SIZE))
        yield from (Swap(pick(view.hand, ranks)) for ranks in given)
    elif view.is_my_turn and view.phase == "play":
        if view.can_pass:
            yield Pass()
        yield from _plays(view)
    else:
        yield from choices(view)


def _plays(view: ClassicView) -> Iterator[Play]:
    """Wild cards can make thousands, and the list may be cut. So those that waste a wild card come last."""
    hand, wild_rank, rocket_kickers = tally_of(view.hand), view.wild_rank, view.rules.rocket_kickers
    bodies = sorted(wild.bodies(hand, view.combo_to_beat, wild_rank), key=lambda body: body.shape.kickers * body.length)
    listed = set()
    for body in bodies:
        for combo in wild.with_kickers(hand, body, wild_rank, rocket_kickers=rocket_kickers):
            listed.add((combo, wild.wilds_spent(hand, combo, wild_rank)))
            yield wild.play_of(view.hand, combo, wild_rank)
    if wild_rank is None or not hand[wild_rank]:
        return
    for body in bodies:
        if body.is_bomb and body.shape is not SOFT_BOMB:  # the others can be made in only one way
            continue
        for combo in shapes.with_kickers(_kicker_stock(hand, body, wild_rank), body, rocket_kickers=rocket_kickers):
            for meant in _stand_ins(hand, combo, wild_rank):
                if (combo, len(meant)) not in listed:
                    real = (Counter(combo.ranks) - Counter(meant) + Counter({wild_rank: len(meant)})).elements()
                    yield Play(pick(view.hand, tuple(real)), tuple(NAMES[rank] for rank in meant))


def _kicker_stock(hand: Tally, body: Combo, wild_rank: Rank) -> Tally:
    """How many of each rank there would be, if all the wild cards that the body leaves stood for it."""
    plain, wilds = wild.split(hand, wild_rank)
    spare = wilds - wild.wilds_spent(hand, body, wild_rank)
    return (*(min(count + spare, len(SUITS)) for count in plain[:SMALL]), *plain[SMALL:])


def _stand_ins(hand: Tally, combo: Combo, wild_rank: Rank) -> Iterator[tuple[Rank, ...]]:
    """Each choice of the ranks in `combo` that wild cards stand for, if at least one card is not wild."""
    spent = wild.spent(hand, combo, wild_rank)
    needed = tuple(meant for meant, real in zip(combo.ranks, spent, strict=True) if real == wild_rank)
    replaceable = [real for real in spent if real != wild_rank and real < SMALL]
    for extra in range(min(hand[wild_rank], len(spent) - 1) - len(needed) + 1):
        yield from (needed + replaced for replaced in dict.fromkeys(combinations(replaceable, extra)))
