"""Comparing two bots on the same deals. The challenger takes each seat in turn, and the field bot fills the others."""

from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from random import Random
from typing import Any, Final, Protocol

from msgspec import Struct

from engine.deal import Deal
from engine.game import Action, AnyGame, Outcome, Rules


class Outsider(Protocol):
    """A player in another process, who is told the hand from its deal on."""

    def choose(self, deal: Deal, moves: Sequence[tuple[int, Action]], state: object, seat: int) -> Action: ...


Bot = Callable[[Any, Random], Action] | Outsider
Round = tuple[Outcome, ...]
"""One deal's outcomes, by the seat that the challenger took."""

_Z_95: Final = 1.96


class Interval(Struct, frozen=True):
    """A mean with its 95% confidence interval."""

    mean: float
    margin: float


class Figures(Struct, frozen=True):
    """A bot's average results per hand."""

    win_rate: Interval
    score: Interval  # in stakes


class Result(Struct, frozen=True):
    deals: int
    hands: int  # without redeals
    challenger: Figures
    field: Figures


def rounds(game: AnyGame, rules: Rules, challenger: Bot, field: Bot, *, deals: int, seed: int) -> Iterator[Round]:
    """Play each deal once for each seat. Luck cancels out, so a bot that plays against itself scores exactly 0."""
    seats = range(game.seats(rules))
    for number in range(deals):
        name = f"{seed}:{number}"
        deal = game.deal(rules, name.encode(), number % len(seats))
        lineups = ([challenger if seat == taken else field for seat in seats] for taken in seats)
        yield tuple(_played(game, rules, deal, bots, name) for bots in lineups)


def result(played: Sequence[Round], stake: int) -> Result | None:
    """Return None if fewer than two deals counted, because a confidence interval needs two."""
    challenger: list[list[float]] = []
    field: list[list[float]] = []
    for outcomes in played:
        scores = [(taken, outcome.scores) for taken, outcome in enumerate(outcomes) if outcome.counts]
        if scores:
            challenger.append([row[taken] / stake for taken, row in scores])
            field.append([score / stake for taken, row in scores for seat, score in enumerate(row) if seat != taken])
    if len(challenger) < 2:
        return None
    return Result(len(played), sum(map(len, challenger)), _figures(challenger), _figures(field))


def _played(game: AnyGame, rules: Rules, deal: Deal, bots: Sequence[Bot], name: str) -> Outcome:
    state = game.start(rules, deal)
    randoms = [Random(f"{name}:{seat}") for seat in range(len(bots))]
    moves: list[tuple[int, Action]] = []
    while (outcome := game.outcome(state)) is None:
        seat = game.turn(state)[0]
        bot = bots[seat]
        action = bot(game.view(state, seat), randoms[seat]) if callable(bot) else bot.choose(deal, moves, state, seat)
        moves.append((seat, action))
        state = game.apply(state, seat, action)
    return outcome


def _figures(scores: Sequence[Sequence[float]]) -> Figures:
    return Figures(_interval([[score > 0 for score in deal] for deal in scores]), _interval(scores))


def _interval(deals: Sequence[Sequence[float]]) -> Interval:
    """The hands of one deal are not independent, so the standard error is computed over deals."""
    hands = sum(map(len, deals))
    mean = sum(map(sum, deals)) / hands
    squares = sum((sum(deal) - mean * len(deal)) ** 2 for deal in deals)
    return Interval(mean, _Z_95 * sqrt(squares * len(deals) / (len(deals) - 1)) / hands)
