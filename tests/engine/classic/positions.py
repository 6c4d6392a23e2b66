"""Classic positions written as text. Cards are written by rank alone, such as "33344455"."""

from random import Random

import pytest

from engine.cards import rank_of
from engine.classic import CLASSIC
from engine.classic.actions import Bid, Call, Double, Pass, Play, Raise, Rob, Show
from engine.classic.dealing import ClassicDeal, pack_for
from engine.classic.ranks import NAMES, pick
from engine.classic.rules import ClassicOptions, ClassicRules
from engine.classic.state import Move, State
from engine.classic.wild import arranged
from engine.errors import IllegalAction

WORDS = {"pass": Pass(), "1": Bid(1), "2": Bid(2), "3": Bid(3), "double": Double(True), "no": Double(False)}
WORDS |= {"call": Call(), "rob": Rob(), "show": Show(True), "hide": Show(False)}
WORDS |= {f"x{value}": Raise(value) for value in (1, 2, 4)}


def ranks(text):
    return tuple(map(NAMES.index, text))


def cards(text):
    return pick(pack_for(ClassicRules()), ranks(text))


def text_of(held):
    return "".join(map(rank_of, held))


def spelled(action):
    """A play or a swap as its ranks, low to high; any other action as its word."""
    if hasattr(action, "cards"):
        meant = "".join(sorted(getattr(action, "as_", None) or (), key=NAMES.index))
        return "".join(sorted(text_of(action.cards), key=NAMES.index)) + (meant and f"={meant}")
    return next(word for word, meaning in WORDS.items() if meaning == action)


def _share_out(rules, texts):
    left = list(pack_for(rules))
    piles = []
    for text in texts:
        piles.append(pick(tuple(left), ranks(text)))
        left = [card for card in left if card not in piles[-1]]
    return piles, left


def dealt(*hands, kitty="", first=0, direction=1, wild=None, **options):
    """A fresh deal in which the hands and the kitty hold at least these cards."""
    rules = ClassicRules(wild=wild is not None, **options)
    piles, left = _share_out(rules, [*hands, *[""] * (3 - len(hands)), kitty])
    Random(0).shuffle(left)
    sizes = [len(pack_for(rules)) // 3 - 1] * 3 + [3]
    piles = [(*pile, *(left.pop() for _ in range(size - len(pile)))) for pile, size in zip(piles, sizes, strict=True)]
    return CLASSIC.start(rules, ClassicDeal(tuple(piles[:3]), piles[3], first, direction, wild))


def said(state, words):
    """After the seats to act have said, in turn, words such as "pass 3 double no"."""
    for word in words.split():
        state = CLASSIC.apply(state, state.turn[0], WORDS[word])
    return state


def playing(*hands, lead=0, bid=1, doubles=(None,) * 3, rest_played=False, wild=None, **options):
    """The play with exactly these hands and seat 0 as landlord. The other cards are unseen unless `rest_played`."""
    rules, wild_rank = ClassicRules(wild=wild is not None, **options), wild and NAMES.index(wild)
    piles, left = _share_out(rules, hands)
    return State(
        rules=rules,
        deal=ClassicDeal(tuple(piles), (), 0),
        phase="play",
        turn=(lead,),
        hands=tuple(arranged(pile, wild_rank) for pile in piles),
        wild=wild_rank,
        bids=(bid, None, None),
        doubles=doubles,
        landlord=0,
        moves=(Move(lead, tuple(left)), Move((lead + 1) % 3), Move((lead + 2) % 3)) if rest_played else (),
    )


def played(state, plays):
    """After the seats to act have made, in turn, plays such as "33 55 pass", or "59=5" with a wild 9."""
    for text in plays.split():
        seat = state.turn[0]
        state = CLASSIC.apply(state, seat, Pass() if text == "pass" else play_of(state, text))
    return state


def play_of(state, text):
    held, equals, meant = text.partition("=")
    return Play(pick(state.hands[state.turn[0]], ranks(held)), tuple(meant) if equals else None)


def refusal(act, *arguments):
    with pytest.raises(IllegalAction) as refused:
        act(*arguments)
    return refused.value.code


def to_act(state):
    return CLASSIC.view(state, state.turn[0])


def screen(state, seat, **options):
    return CLASSIC.for_screen(CLASSIC.view(state, seat), ClassicOptions(**options))
