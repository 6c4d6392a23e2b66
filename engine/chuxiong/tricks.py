"""A trick as everyone at the table sees it."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.cards import Cards
from engine.chuxiong.leads import Lead
from engine.chuxiong.order import Order
from engine.chuxiong.rules import points_in
from engine.chuxiong.throws import FailedThrow
from engine.chuxiong.units import is_dragon
from engine.chuxiong.winning import Strength, strength


class Played(Struct, frozen=True):
    seat: int
    cards: Cards
    callout: Literal["ruff", "overruff", "dragon"] | None = None  # 毙了, 盖毙, 龙牌


class Trick(Struct, frozen=True):
    lead: Lead  # after a failed throw, the forced lead
    plays: tuple[Played, ...]
    winner: int  # so far
    points: int
    failed_throw: FailedThrow | None = None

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
