"""Bids, robs, doubles, raises and the open hand, under rules beyond the sheet.

Each choice is valued in many guessed deals. A deal counts for more if it explains what the other seats have said.
"""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Final, NamedTuple

import numpy as np
from msgspec.structs import replace

from engine.classic import bidding
from engine.classic.actions import Bid, Call, ClassicAction, Double, Raise, Show
from engine.classic.bots.expert import auction, habits
from engine.classic.bots.expert.auction import SCORE
from engine.classic.bots.expert.deals import Deals
from engine.classic.bots.expert.habits import Habit
from engine.classic.bots.expert.network import Array, Option, Verdict
from engine.classic.bots.fast.packed import BOTH_JOKERS
from engine.classic.raising import OPEN_HAND_FACTOR
from engine.classic.rules import SEATS, ClassicRules
from engine.classic.state import State, Word, with_seat
from engine.classic.view import ClassicView, choices
from engine.game import Estimate

_DEALS: Final = 585  # shared among the seats that may yet be landlord; each share has every wild rank equally often
_CAUTION: Final = 0.03  # a gain may be the critic's error: this share of the stakes, times the square of the raise
_SURPRISE: Final = 0.02  # any seat may say anything


class _Auction(NamedTuple):
    """A point in the auction."""

    state: State
    following: "dict[ClassicAction, _Auction]"  # from the pass upwards; empty at the end
    history: "tuple[tuple[_Auction, ClassicAction], ...]"


def weigh(view: ClassicView, played: ClassicAction | None, random: Random) -> Verdict:
    deals = Deals(view, _DEALS // SEATS if view.landlord is None else _DEALS, random)
    judge, point = _Judge(view, deals), _auctions(view.rules.bidding, view.first)[view.bids, view.calls]
    weights = judge.likelihoods(point)
    if view.phase == "bid":
        values = {action: judge.value(point.following[action], weights) for action in choices(view)}
    else:
        values = {action: judge.result(point.state, _answered(view, action)) for action in choices(view)}
    estimates = {action: Estimate(*np.average(value, 0, weights).tolist()) for action, value in values.items()}
    at_stake = np.average(abs(values[choices(view)[0]][:, SCORE]), 0, weights)
    best = max(estimates, key=lambda action: estimates[action].score - _CAUTION * at_stake * _factor(action) ** 2)
    return Verdict(Option(best, estimates[best]), estimates[played or best])


def _factor(action: ClassicAction) -> int:
    match action:
        case Raise(value):
            return value
        case Double(True) | Show(True):
            return 2
        case _:
            return 1


def _answered(view: ClassicView, action: ClassicAction) -> ClassicView:
    assert view.seat is not None
    match action:
        case Double(value):
            return replace(view, doubles=with_seat(view.doubles, view.seat, value))
        case Raise(value):
            return replace(view, raises=with_seat(view.raises, view.seat, value))
        case _:
            return replace(view, shows=action == Show(True))


@cache
def _auctions(kind: str, first: int) -> dict[tuple[tuple[int | None, ...], tuple[Word | None, ...]], _Auction]:
    """Every point of an auction, by its bids and calls."""

    def from_here(point: _Auction) -> Iterator[_Auction]:
        yield point
        state = point.state
        for action in bidding.choices(state.rules, (), state.bid, can_pass=True) if state.phase == "bid" else ():
            after = bidding.speak(state, state.turn[0], action)
            point.following[action] = _Auction(after, {}, (*point.history, (point, action)))
            yield from from_here(point.following[action])

    start = replace(auction.opening(), rules=replace(ClassicRules(), bidding=kind), turn=(first,))
    return {(point.state.bids, point.state.calls): point for point in from_here(_Auction(start, {}, ()))}


class _Judge:
    """Its arrays have a row for each deal. A value is the seat's chance of winning, and its score."""

    def __init__(self, view: ClassicView, deals: Deals) -> None:
        assert view.seat is not None
        self._view, self._seat, self._rules, self._deals = view, view.seat, view.rules, deals

    def likelihoods(self, point: _Auction) -> Array:
        """How likely the other seats were to say what they did."""
        view, found = self._view, np.ones(len(self._deals.hands), np.float32)
        for earlier, action in point.history:
            if earlier.state.turn != (self._seat,):
                found *= self._odds(earlier)[action]
        for seat, (doubled, raised) in enumerate(zip(view.doubles, view.raises, strict=True)):
            if view.landlord is not None and seat != self._seat and (doubled, raised) != (None, None):
                chance = self._boldness(seat, view.landlord)
                found *= _SURPRISE + (chance if doubled or (raised or 1) > 1 else 1 - chance)
        return found

    def value(self, point: _Auction, weights: Array) -> Array:
        """From a point in the auction. This seat cannot tell the deals apart, so it chooses alike in all."""
        if not point.following:
            return self.result(point.state, self._view)
        if point.state.turn == (self._seat,):
            values = [self.value(after, weights) for after in point.following.values()]
            return max(values, key=lambda value: weights @ value[:, SCORE])
        odds = self._odds(point)
        parts = [
            odds[said][:, None] * self.value(after, weights * odds[said]) for said, after in point.following.items()
        ]
        total: Array = np.sum(parts, axis=0)
        return total

    def result(self, end: State, answers: ClassicView) -> Array:
        """After the auction `end`. Seats give the `answers` so far, and then follow their habits."""
        if (landlord := end.landlord) is None:
            return auction.all_passed(self._deals.hands, self._rules)[:, self._seat]
        chance, payment = self._deals.outlook(landlord, False)
        if self._rules.open_hand and answers.shows is not False:
            shows = answers.shows or habits.LANDLORD_SHOWS.chance(
                self._deals.later_strengths(landlord, True)[:, landlord]
            )
            shown = self._deals.outlook(landlord, True)
            chance = chance + shows * (shown.chance - chance)
            payment = payment + shows * (OPEN_HAND_FACTOR * shown.payment - payment)
        payers = [seat for seat in range(SEATS) if seat != landlord and self._seat in (seat, landlord)]
        score = end.bid * payment * sum(self._mean_factor(farmer, landlord, end, answers) for farmer in payers)
        return np.column_stack([chance, score] if self._seat == landlord else [1 - chance, -score])

    def _mean_factor(self, farmer: int, landlord: int, end: State, answers: ClassicView) -> Array | float:
        def raised(seat: int) -> Array | float:
            return answers.raises[seat] or 1 + (habits.MEAN_RAISE - 1) * self._boldness(seat, landlord)

        def doubles(seat: int) -> Array | float:
            answer = answers.doubles[seat]
            return self._boldness(seat, landlord) if answer is None else answer

        if self._rules.raises == "everyone":
            return raised(farmer) * raised(landlord)
        if self._rules.raises == "farmers" or (self._rules.doubling and end.bids[farmer] is None):
            return 1 + doubles(farmer) * (1 + 2 * doubles(landlord))
        return 1

    def _boldness(self, seat: int, landlord: int) -> Array:
        """The chance that the seat doubles or raises."""
        if self._rules.raises == "everyone":
            habit = habits.LANDLORD_RAISES if seat == landlord else habits.FARMER_RAISES
        else:
            habit = habits.LANDLORD_REDOUBLES if seat == landlord else habits.FARMER_DOUBLES
        return habit.chance(self._deals.later_strengths(landlord, self._rules.raises == "everyone")[:, seat])

    def _odds(self, point: _Auction) -> dict[ClassicAction, Array]:
        """The chance of each thing that another seat may say."""
        (seat,), claims = point.state.turn, [*point.following][1:]
        at_least = np.array([_habit(claim).chance(self._deals.strengths[:, seat]) for claim in claims])
        odds = _SURPRISE - np.diff(at_least, axis=0, prepend=1, append=0)
        if self._rules.jokers_must_bid and point.state.bids[seat] is None:
            odds[:-1, self._deals.hands[:, seat] & BOTH_JOKERS == BOTH_JOKERS] = 0
        return dict(zip(point.following, odds / odds.sum(axis=0), strict=True))


def _habit(claim: ClassicAction) -> Habit:
    if isinstance(claim, Bid):
        return habits.BIDS_AT_LEAST[claim.value]
    return habits.CALLS if claim == Call() else habits.ROBS
