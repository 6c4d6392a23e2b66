"""Playing to a trick: reading a lead, whether a throw succeeds, and who wins."""

from typing import Final

from engine.chuxiong.bots.fast.cards import (
    POINT_CARDS,
    STEP,
    SUIT_CARDS,
    SUIT_OF,
    TRUMPS,
    any_kind,
    count,
    highest,
    paired,
)
from engine.chuxiong.bots.fast.compiling import kernel
from engine.chuxiong.bots.fast.position import OVER, PLAYING_ON, Position
from engine.chuxiong.bots.fast.units import IMPOSSIBLE, dragon_rank, heads, is_beaten, next_part, tractors, with_length
from engine.chuxiong.rules import CARD_POINTS
from engine.chuxiong.tricks import FINE_PER_CARD

RUFF: Final = 16
"""A strength is a step, plus this for a ruff."""
_NO_STRENGTH: Final = IMPOSSIBLE


@kernel
def play(position: Position, cards: int) -> None:
    seat = position.actor
    if not position.waiting:
        cards = _open(position, cards)
    else:
        challenge = strength(position, cards)
        if challenge > position.best:
            position.winner, position.best = seat, challenge
        if cards & ~SUIT_CARDS[position.trump, position.lead_suit] and (position.lead_parts or challenge < 0):
            position.shown_out[position.lead_suit] |= 1 << seat
    position.piles[seat] -= cards
    position.played[seat] += cards
    position.gone += cards
    position.trick_points += CARD_POINTS * count(cards & POINT_CARDS)
    position.waiting &= ~(1 << seat)
    position.actor = seat + 1 if seat + 1 < position.players else 0
    if not position.waiting:
        _close(position)


@kernel
def strength(position: Position, cards: int) -> int:
    """The strength of an answer to the trick's lead."""
    if not position.lead_parts:
        return dragon_rank(cards)
    trump = position.trump
    suit = SUIT_OF[trump, any_kind(cards)]
    if (
        (suit != position.lead_suit and suit != TRUMPS)
        or cards & ~SUIT_CARDS[trump, suit]
        or count(paired(cards)) < count(paired(position.lead))
        or (position.lead_tractors and tractors(cards, position.lead_tractors, trump) == IMPOSSIBLE)
    ):
        return _NO_STRENGTH
    top = highest(heads(cards, position.lead_length, trump), trump)
    return int(STEP[trump, top] + RUFF * (suit != position.lead_suit))


@kernel
def _open(position: Position, cards: int) -> int:
    """Returns the cards that are led in the end."""
    position.lead_suit, position.lead_parts, position.lead_tractors, position.lead_length = TRUMPS, 0, 0, 0
    if dragon_rank(cards) == IMPOSSIBLE:
        position.lead_suit = SUIT_OF[position.trump, any_kind(cards)]
        if next_part(cards, position.trump) != cards:
            cards = _after_throw(position, cards)
        left = cards
        while left:
            part = next_part(left, position.trump)
            left, length = left - part, count(part) // 2
            position.lead_parts += 1
            position.lead_length = max(position.lead_length, length)
            if length > 1:
                position.lead_tractors = with_length(position.lead_tractors, length)
    position.lead, position.winner, position.trick_points = cards, position.actor, 0
    position.best = strength(position, cards)
    position.waiting = (1 << position.players) - 1
    return cards


@kernel
def _after_throw(position: Position, cards: int) -> int:
    """Return the throw if it succeeds. Otherwise apply the fine, and return the part that must be led."""
    trump, suit = position.trump, SUIT_CARDS[position.trump, position.lead_suit]
    forced, fined_kind, fined, left = cards, -1, 0, cards
    while left:  # parts of one kind come from high to low
        part = next_part(left, trump)
        left, kind = left - part, min(2, count(part) // 2)
        for seat in range(position.players):
            if kind >= fined_kind and seat != position.actor and is_beaten(part, position.piles[seat] & suit, trump):
                fined = count(part) + (fined if kind == fined_kind else 0)
                forced, fined_kind = part, kind
                break
    position.points += FINE_PER_CARD * (-fined if position.actor == position.landlord else fined)
    return forced


@kernel
def _close(position: Position) -> None:
    position.actor = position.winner
    if position.winner == position.landlord:
        position.points += position.trick_points
    else:
        position.unbeaten = False
    position.trick_points = 0
    if (position.spring and not position.unbeaten) or not position.piles[position.actor]:
        position.phase = OVER
    elif not position.spring and position.points >= position.bid:
        position.phase = PLAYING_ON if position.unbeaten else OVER
