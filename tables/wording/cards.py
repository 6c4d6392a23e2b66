"""The names of cards, suits and shapes, and how a code's text is looked up."""

from collections.abc import Iterable, Mapping
from typing import Final, TypeAlias

from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from engine.cards import BIG_JOKER, SMALL_JOKER, Card, rank_of, suit_of

Texts: TypeAlias = Mapping[str, StrOrPromise]  # from a code to its translatable text

_PIPS: Final = {"s": "♠", "h": "♥", "c": "♣", "d": "♦"}

_JOKERS: Final[Texts] = {
    SMALL_JOKER: pgettext_lazy("card", "small joker"),
    BIG_JOKER: pgettext_lazy("card", "big joker"),
}

SUITS: Final[Texts] = {
    "s": pgettext_lazy("suit", "spades"),
    "h": pgettext_lazy("suit", "hearts"),
    "c": pgettext_lazy("suit", "clubs"),
    "d": pgettext_lazy("suit", "diamonds"),
    "trumps": pgettext_lazy("suit", "trumps"),
    "none": pgettext_lazy("suit", "no trump suit"),
}

SHAPES: Final[Texts] = {
    "single": pgettext_lazy("shape", "a single"),
    "pair": pgettext_lazy("shape", "a pair"),
    "trio": pgettext_lazy("shape", "a trio"),
    "trio_single": pgettext_lazy("shape", "a trio with a single"),
    "trio_pair": pgettext_lazy("shape", "a trio with a pair"),
    "single_chain": pgettext_lazy("shape", "a chain of singles"),
    "pair_chain": pgettext_lazy("shape", "a chain of pairs"),
    "trio_chain": pgettext_lazy("shape", "a chain of trios"),
    "aeroplane_singles": pgettext_lazy("shape", "an aeroplane with singles"),
    "aeroplane_pairs": pgettext_lazy("shape", "an aeroplane with pairs"),
    "four_singles": pgettext_lazy("shape", "four with two singles"),
    "four_pairs": pgettext_lazy("shape", "four with two pairs"),
    "bomb": pgettext_lazy("shape", "a bomb"),
    "rocket": pgettext_lazy("shape", "the rocket"),
}

_BOMBS: Final[Texts] = {
    "soft_bomb": pgettext_lazy("shape", "a soft bomb"),
    "hard_bomb": pgettext_lazy("shape", "a hard bomb"),
    "pure_bomb": pgettext_lazy("shape", "a bomb of four wild cards"),
}


def look_up(texts: Texts, code: str) -> str:
    return str(texts[code]) if code in texts else spell_out(code)


def spell_out(code: str) -> str:
    """The fallback for a code that has no text: `payouts.far_down` becomes "Payouts far down"."""
    return code.replace("_", " ").replace(".", " ").capitalize()


def _card_text(card: Card) -> str:
    if card in _JOKERS:
        return str(_JOKERS[card])
    return _PIPS[suit_of(card)] + rank_name(rank_of(card))


def cards_text(cards: Iterable[Card]) -> str:
    return " ".join(map(_card_text, cards))


def rank_name(rank: str) -> str:
    return rank.replace("T", "10")


def suit_name(suit: str) -> str:
    return look_up(SUITS, suit)


def shape_name(shape: str) -> str:
    return look_up({**SHAPES, **_BOMBS}, shape)
