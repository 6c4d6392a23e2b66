"""Making a legal move in any phase, and what the hand pays."""

from engine.chuxiong.auction import HIGHEST_BID
from engine.chuxiong.bots.fast.cards import POINT_CARDS, count
from engine.chuxiong.bots.fast.compiling import entry, kernel
from engine.chuxiong.bots.fast.position import (
    ASIDE,
    BIDDING,
    BURYING,
    KITTY,
    NAMING,
    OVER,
    PASS,
    PLAYING,
    SPRING_BID,
    Position,
)
from engine.chuxiong.bots.fast.tricks import play
from engine.chuxiong.rules import CARD_POINTS


@entry
def apply(position: Position, move: int) -> None:
    """A burial may be made a few cards at a time."""
    if position.phase == PLAYING:
        play(position, move)
    elif position.phase == BIDDING:
        _call(position, move)
    elif position.phase == NAMING:
        position.trump, position.phase = move, KITTY
        if not position.spring:
            _take_kitty(position)
    elif position.phase == KITTY:
        position.blind, position.phase = not move, PLAYING
        if move:
            _take_kitty(position)
    elif position.phase == BURYING:
        position.piles[position.actor] -= move
        position.piles[ASIDE] += move
        if count(position.piles[position.actor]) == position.hand_size:
            position.phase = PLAYING
    else:
        position.spring, position.phase = bool(move), PLAYING if move else OVER


@entry
def payout(position: Position) -> int:
    """The stakes that each farmer pays the landlord for a hand that is over, or settled."""
    sign = 1 if position.unbeaten else -1
    if position.bid == SPRING_BID:
        return sign * position.for_bid_spring * (position.for_blind if position.blind else 1)
    if position.spring or (position.unbeaten and not position.piles[position.landlord]):
        return sign * position.for_spring
    if position.points >= position.bid:
        return position.for_made
    if 2 * position.points >= position.bid:
        return -position.for_down
    return -position.for_far_down if position.points > 0 else -position.for_shut_out


@entry
def is_settled(position: Position) -> bool:
    """Whether the cards that are left hold too few points for the landlord to reach the next row."""
    if position.waiting or position.unbeaten or position.points <= 0:
        return False
    left = 0
    for seat in range(position.players):
        left += position.piles[seat]
    most = position.points + CARD_POINTS * count(left & POINT_CARDS)
    return most < position.bid if 2 * position.points >= position.bid else 2 * most < position.bid


@kernel
def _call(position: Position, bid: int) -> None:
    position.calls += 1
    if bid == PASS:
        position.passed |= 1 << position.actor
    else:
        position.bid, position.landlord, position.spring = bid, position.actor, bid == SPRING_BID
        position.bids[position.actor] = bid
    if position.passed == (1 << position.players) - 1:
        position.bid, position.landlord = position.lowest_bid, position.first
    else:
        speaker = (position.actor + 1) % position.players
        while position.passed >> speaker & 1:
            speaker = (speaker + 1) % position.players
        can_be_raised = position.bid < HIGHEST_BID or position.calls < position.players
        if speaker != position.landlord and can_be_raised and not position.spring:
            position.actor = speaker
            return
    position.phase, position.actor = NAMING, position.landlord


@kernel
def _take_kitty(position: Position) -> None:
    position.piles[position.actor] += position.piles[ASIDE]
    position.piles[ASIDE], position.phase = 0, BURYING
