"""Guessing where the unseen cards are: a Metropolis chain that swaps two cards at a time.

A *world* is one guess. Its *penalty* is the negative log-likelihood of the auction, the trump named and the burial.
The plays are weighed afterwards, in `history.py`.
"""

from math import exp
from typing import Annotated, Final

import numpy as np

from engine.chuxiong.bots.bidding import BOLDNESS
from engine.chuxiong.bots.fast.cards import SUIT_CARDS, SUIT_COUNT, TRUMPS, WORTH, any_kind, count, one
from engine.chuxiong.bots.fast.compiling import Floats, Ints, entry, kernel
from engine.chuxiong.bots.fast.position import ASIDE, NAMING, Position
from engine.chuxiong.bots.fast.strength import best_trump, expected_points
from engine.chuxiong.rules import PACK

PLAYED: Final = ASIDE + 1
"""The pile after all those of a position."""

_SWAPS: Final = 60
"""The number of swaps between one world and the next."""
_MOST_SWAPS: Final = 20_000
_BARRED_CARD: Final = 100.0
_POINTS_PER_PENALTY: Final = 6.0
"""A bid or a trump that differs from the normal bot's by this many points is e times less likely."""
_WORTH_PER_PENALTY: Final = 2.0
"""The same for the worth of a buried card."""
_MOST_WORTH: Final = 10.0
_A_SUIT_KEPT: Final = 1.5
_MULTIPLIER: Final = np.uint64(6364136223846793005)
_INCREMENT: Final = np.uint64(1442695040888963407)


class World:
    """Each card of the pack is in a slot. A slot belongs to one pile now, and belonged to one pile at the deal."""

    random: int
    cards: Annotated[Ints, len(PACK)]  # packed; the unseen come first
    pile_of: Annotated[Ints, len(PACK)]
    dealt_to: Annotated[Ints, len(PACK)]
    owner_of: Annotated[Ints, len(PACK)]  # the seat whose penalty it affects
    unseen: int
    mixed: Annotated[Ints, len(PACK)]  # the landlord's slots, if which of them were the kitty is a secret
    mixed_size: int

    piles: Annotated[Ints, PLAYED + 1]
    dealt: Annotated[Ints, ASIDE + 1]
    penalties: Annotated[Floats, ASIDE + 1]

    barred: Annotated[Ints, ASIDE + 1]  # by pile: both bits of a kind that it lacks, the upper if it lacks the pair
    bid: Annotated[Ints, ASIDE + 1]  # by seat: its highest
    declined: Annotated[Ints, ASIDE + 1]  # by seat: the bid that it passed on


@kernel
def _below(world: World, limit: int) -> int:
    """A random number, from Knuth's 64-bit congruential generator."""
    # Unsigned, because numba lets the compiler assume that a signed product never overflows.
    world.random = int(np.int64(np.uint64(world.random) * _MULTIPLIER + _INCREMENT))
    return (world.random >> 32 & 0xFFFFFFFF) * limit >> 32


@entry
def reshuffle(world: World, position: Position) -> None:
    """Start a new chain. The first few worlds after this still depend on the start, so skip them."""
    for slot in range(1, world.unseen):
        _swap_cards(world, slot, _below(world, slot + 1))
    for seat in range(position.players):
        world.penalties[seat] = _penalty(world, position, seat)


@entry
def next_world(world: World, position: Position) -> None:
    """Moves on to another world in which nobody holds a card that play has ruled out."""
    for swaps in range(_MOST_SWAPS):
        if swaps >= _SWAPS and max(world.penalties) < _BARRED_CARD:
            return
        of_kitty = world.mixed_size > 0 and swaps % 4 == 0
        if of_kitty:
            slot, other = world.mixed[_below(world, world.mixed_size)], world.mixed[_below(world, world.mixed_size)]
        else:
            slot, other = _below(world, world.unseen), _below(world, world.unseen)
        if world.dealt_to[slot] == world.dealt_to[other] and (of_kitty or world.pile_of[slot] == world.pile_of[other]):
            continue
        _swap(world, slot, other, of_kitty)
        seat, other_seat = world.owner_of[slot], world.owner_of[other]
        penalty, other_penalty = _penalty(world, position, seat), _penalty(world, position, other_seat)
        rise = penalty - world.penalties[seat] + (other_penalty - world.penalties[other_seat]) * (seat != other_seat)
        if rise <= 0 or _below(world, 1 << 20) < exp(-rise) * (1 << 20):
            world.penalties[seat], world.penalties[other_seat] = penalty, other_penalty
        else:
            _swap(world, slot, other, of_kitty)


@kernel
def _swap(world: World, slot: int, other: int, of_kitty: bool) -> None:
    if of_kitty:
        change = world.cards[other] - world.cards[slot]
        world.dealt[world.dealt_to[slot]] += change
        world.dealt[world.dealt_to[other]] -= change
        world.dealt_to[slot], world.dealt_to[other] = world.dealt_to[other], world.dealt_to[slot]
    else:
        _swap_cards(world, slot, other)


@kernel
def _swap_cards(world: World, slot: int, other: int) -> None:
    change = world.cards[other] - world.cards[slot]
    world.piles[world.pile_of[slot]] += change
    world.piles[world.pile_of[other]] -= change
    world.dealt[world.dealt_to[slot]] += change
    world.dealt[world.dealt_to[other]] -= change
    world.cards[slot], world.cards[other] = world.cards[other], world.cards[slot]


@kernel
def _penalty(world: World, position: Position, seat: int) -> float:
    if seat == ASIDE:
        return 0.0
    hand = world.dealt[seat]
    _, good_for = best_trump(hand, position.players)
    points = max(0, world.bid[seat] - good_for) + max(0, good_for - world.declined[seat])
    penalty = _BARRED_CARD * count(world.piles[seat] & world.barred[seat])
    if seat == position.landlord and position.phase > NAMING:
        points += good_for - BOLDNESS - expected_points(hand, position.trump, position.players)
        if world.mixed_size:
            penalty += _burial_penalty(world.piles[ASIDE], hand + world.dealt[ASIDE], position.trump)
    return penalty + min(points / _POINTS_PER_PENALTY, _BARRED_CARD / 2)


@kernel
def _burial_penalty(buried: int, held: int, trump: int) -> float:
    penalty = 0.0
    for suit in range(TRUMPS + 1, SUIT_COUNT):
        penalty += _A_SUIT_KEPT * bool((held - buried) & SUIT_CARDS[trump, suit])
    while buried:
        kind = any_kind(buried)
        buried -= one(kind)
        penalty += min(WORTH[trump, kind], _MOST_WORTH) / _WORTH_PER_PENALTY
    return penalty
