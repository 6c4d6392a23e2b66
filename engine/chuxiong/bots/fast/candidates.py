"""The few moves that the expert simulates. Each has a *prior*: the log of its chance of being the best."""

from collections.abc import Iterator
from typing import Final

import numpy as np

from engine.cards import Cards
from engine.chuxiong.actions import SPRING, Bid
from engine.chuxiong.auction import open_bids
from engine.chuxiong.bots import bidding, normal
from engine.chuxiong.bots.fast.cards import packed
from engine.chuxiong.bots.fast.compiling import blank, copied
from engine.chuxiong.bots.fast.policy import RatedMoves, think, trained_networks
from engine.chuxiong.bots.fast.position import Position
from engine.chuxiong.bots.fast.reading import move_of
from engine.chuxiong.bots.fast.referee import apply
from engine.chuxiong.units import SUITS_IN_PLAY
from engine.chuxiong.view import ChuxiongView

Priors = dict[int, float]

_MOST_PLAYS: Final = 5
_MOST_BURIALS: Final = 8
_MOST_CALLS: Final = 3
_MOST_TRUMPS: Final = 3
_UNLIKELY: Final = -6.5
"""A play that the policy rates this far below its best is not tried. It is also the prior of a risky throw."""
_SECOND_CHOICE: Final = -1.0
_SPRING_STRENGTH: Final = 40
"""Points above the lowest bid that a hand must expect, before a bid of spring is worth trying out."""


def candidates(view: ChuxiongView, position: Position) -> Priors:
    match view.phase:
        case "play":
            return _plays(view, position)
        case "bid":
            return _calls(view, position)
        case "trump":
            return _likeliest(_rated(position), _MOST_TRUMPS)
        case "bury":
            return _burials(position, view.kitty_size)
    # Yes or no. The table's payouts may not be those of the training, so both are always tried.
    first, second = (move_of(action) for action in normal.ranked(view))
    return {first: 0.0, second: _SECOND_CHOICE}


def _calls(view: ChuxiongView, position: Position) -> Priors:
    """The policy's, and whatever the payouts may call for: a pass, the lowest bid, and spring with a strong hand."""
    rated = _rated(position)
    priors = dict.fromkeys(list(rated)[:2], _UNLIKELY) | _likeliest(rated, _MOST_CALLS)
    return priors | {move_of(Bid(SPRING)): _SECOND_CHOICE} if _may_bid_spring(view) else priors


def _may_bid_spring(view: ChuxiongView) -> bool:
    if SPRING not in open_bids(view.rules, view.calls):
        return False
    points = bidding.expected_points(view.hand, bidding.trumps(view)[0], view.rules.players)
    return points >= view.rules.lowest_bid + _SPRING_STRENGTH


def _plays(view: ChuxiongView, position: Position) -> Priors:
    priors = _likeliest(_rated(position), _MOST_PLAYS)
    if view.trick is None:
        priors = {packed(cards): _UNLIKELY for cards in _risky_throws(view, priors)} | priors
    return priors


def _risky_throws(view: ChuxiongView, leads: Priors) -> Iterator[Cards]:
    """The policy never throws a single that can be beaten. These are all the cards of each suit that it would lead."""
    for suit in SUITS_IN_PLAY:
        cards = view.order.of_suit(view.hand, suit)
        if any(lead & 3 * packed(set(cards)) for lead, prior in leads.items() if prior > 2 * _SECOND_CHOICE):
            yield cards


def _burials(position: Position, size: int) -> Priors:
    """The policy buries one card at a time, so this is a beam search for its likeliest burials."""
    burials = {0: 0.0}
    for _ in range(size):
        longer: Priors = {}
        for buried, prior in burials.items():
            after = copied(position)
            apply(after, buried)
            for card, chance in _rated(after).items():
                longer[buried + card] = float(np.logaddexp(longer.get(buried + card, -np.inf), prior + chance))
        burials = _likeliest(longer, _MOST_BURIALS)
    return burials


def _rated(position: Position) -> Priors:
    rated = blank(RatedMoves)
    think(position, trained_networks(position.players), rated)
    ratings = rated.ratings[: rated.length]
    return dict(zip(rated.moves.tolist(), (ratings - np.logaddexp.reduce(ratings)).tolist(), strict=False))


def _likeliest(priors: Priors, most: int) -> Priors:
    top = max(priors.values())
    moves = sorted(priors, key=lambda move: -priors[move])[:most]
    return {move: priors[move] - top for move in moves if priors[move] - top > _UNLIKELY}
