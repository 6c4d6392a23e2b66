"""A trick: reading its lead, whether a throw (甩牌) succeeds, and which play wins."""

from collections.abc import Iterable
from itertools import chain
from typing import Annotated, Final, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.cards import Cards, rank_of
from engine.chuxiong.rules import RANKS, points_in
from engine.chuxiong.units import (
    PAIR,
    SUITS_IN_PLAY,
    TRUMPS,
    Order,
    has_tractors,
    height,
    is_dragon,
    kind_of,
    pairs_in,
    split,
    units_in,
)
from engine.errors import IllegalAction

LeadKind = Literal["single", "pair", "tractor", "throw", "dragon"]
_Suit = Annotated[str, Meta(extra_json_schema={"enum": list(SUITS_IN_PLAY)})]

FINE_PER_CARD: Final = 10


class Lead(Struct, frozen=True):
    kind: Annotated[LeadKind, Meta(description="What was led.")]
    suit: Annotated[_Suit, Meta(description="What the others must follow: `trumps` for a dragon.")]
    size: Annotated[int, Meta(description="How many cards.")]
    parts: Annotated[tuple[Cards, ...], Meta(description="Its units, the biggest first. A dragon is one.")]

    @property
    def pairs(self) -> int:
        """The number of pairs, including those in tractors."""
        return sum(len(part) // PAIR for part in self.parts)

    @property
    def tractors(self) -> tuple[int, ...]:
        """The tractors' lengths in pairs, longest first."""
        if self.kind == "dragon":
            return ()
        return tuple(len(part) // PAIR for part in self.parts if len(part) > PAIR)


def read_lead(cards: Cards, order: Order) -> Lead:
    """Raises `IllegalAction` for cards of several suits, unless they are a dragon."""
    cards = order.arranged(cards)
    if is_dragon(cards):
        return Lead("dragon", TRUMPS, len(cards), (cards,))
    suit = order.sole_suit(cards)
    if suit is None:
        raise IllegalAction("lead_of_mixed_suits")
    parts = split(cards, order)
    return Lead("throw" if len(parts) > 1 else kind_of(cards), suit, len(cards), parts)


class Strength(NamedTuple):
    """A play beats another if its `Strength` is greater."""

    ruffs: bool
    height: int


_NO_STRENGTH: Final = Strength(ruffs=False, height=-1)


def strength(cards: Cards, lead: Lead, order: Order) -> Strength:
    """The strength of `cards`, which must be arranged, after this lead. It is `_NO_STRENGTH` if they cannot win."""
    if lead.kind == "dragon":
        return Strength(ruffs=False, height=RANKS.index(rank_of(cards[0]))) if is_dragon(cards) else _NO_STRENGTH
    suit = order.sole_suit(cards)
    if suit not in (lead.suit, TRUMPS) or not _covers(cards, lead, order):
        return _NO_STRENGTH
    highest = units_in(cards, len(lead.parts[0]), order)[0]
    return Strength(ruffs=suit != lead.suit, height=height(highest, order))


def _covers(cards: Cards, lead: Lead, order: Order) -> bool:
    return len(pairs_in(cards)) >= lead.pairs and has_tractors(cards, lead.tractors, order)


class FailedThrow(Struct, frozen=True):
    """All of this is public. Whose cards beat the throw is secret, and is never computed."""

    attempt: Annotated[Cards, Meta(description="The cards that the leader tried to throw.")]
    fine: Annotated[int, Meta(description="In points.")]
    forced: Annotated[Cards, Meta(description="The part that they had to lead instead.")]


def throw_failure(lead: Lead, other_hands: Iterable[Cards], order: Order) -> FailedThrow | None:
    """Return None if the throw succeeds, or if the lead is not a throw."""
    if lead.kind != "throw":
        return None
    rivals = [order.of_suit(hand, lead.suit) for hand in other_hands]
    beaten = [part for part in lead.parts if any(is_beaten(part, rival, order) for rival in rivals)]
    if not beaten:
        return None
    fined = [part for part in beaten if kind_of(part) == kind_of(beaten[0])]
    return FailedThrow(
        attempt=order.arranged(chain(*lead.parts)),
        fine=FINE_PER_CARD * sum(len(part) for part in fined),
        # The last one shown is the lowest, and of equal 2s the last in ♠ ♥ ♣ ♦.
        forced=max(fined, key=lambda part: order.place[part[0]]),
    )


def is_beaten(part: Cards, rival: Cards, order: Order) -> bool:
    """Whether `rival`, cards of the same suit, holds a higher unit of the same size."""
    units = units_in(rival, len(part), order)
    return bool(units) and height(units[0], order) > height(part, order)


class Played(Struct, frozen=True):
    seat: Annotated[int, Meta(description="Whose it is.")]
    cards: Annotated[Cards, Meta(description="What it played.")]
    callout: Annotated[Literal["ruff", "overruff", "dragon"] | None, Meta(description="毙了, 盖毙 or 龙牌.")] = None


class Trick(Struct, frozen=True):
    lead: Annotated[Lead, Meta(description="After a failed throw, the forced lead.")]
    plays: Annotated[tuple[Played, ...], Meta(description="In the order of play.")]
    winner: Annotated[int, Meta(description="The seat that is winning it so far.")]
    points: Annotated[int, Meta(description="Those of its cards.")]
    failed_throw: Annotated[FailedThrow | None, Meta(description="If it began with one.")] = None

    @property
    def leader(self) -> int:
        return self.plays[0].seat


def opened(seat: int, lead: Lead, order: Order, failed_throw: FailedThrow | None = None) -> Trick:
    cards = order.arranged(card for part in lead.parts for card in part)
    played = Played(seat, cards, "dragon" if lead.kind == "dragon" else None)
    return Trick(lead, (played,), seat, points_in(cards), failed_throw)


def followed(trick: Trick, seat: int, cards: Cards, order: Order) -> Trick:
    played = Played(seat, order.arranged(cards))
    best, challenger = strength_to_beat(trick, order), strength(played.cards, trick.lead, order)
    wins = challenger > best
    if trick.lead.kind == "dragon" and is_dragon(cards):
        played = replace(played, callout="dragon")
    elif wins and challenger.ruffs:
        played = replace(played, callout="overruff" if best.ruffs else "ruff")
    return replace(
        trick,
        plays=(*trick.plays, played),
        winner=seat if wins else trick.winner,
        points=trick.points + points_in(cards),
    )


def strength_to_beat(trick: Trick, order: Order) -> Strength:
    winning = next(played for played in trick.plays if played.seat == trick.winner)
    return strength(winning.cards, trick.lead, order)


def won_all(seat: int | None, tricks: tuple[Trick, ...]) -> bool:
    return all(trick.winner == seat for trick in tricks)
