"""Playing many hands at once, a decision at a time, so that the network works on large batches."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from engine.classic.bots.fast.features import MOVE_FEATURES, POSITION_FEATURES, describe
from engine.classic.bots.fast.moves import CARDS, CODE, MOST_MOVES
from engine.classic.bots.fast.packed import FloatRows, Floats, IntRows, Ints, compiled
from engine.classic.bots.fast.plans import MOST_CANDIDATES, candidates
from engine.classic.bots.fast.table import DOUBLINGS, LANDLORD, OWNER, is_over, make_move, may_spring


class Decisions(NamedTuple):
    """The next decision at each unfinished table."""

    games: Ints  # which tables
    positions: FloatRows
    moves: FloatRows  # the candidates of all positions
    owners: Ints  # by move, its position
    firsts: Ints  # by position, its first move


Chooser = Callable[[Decisions], Ints]
"""Picks a move for each position."""


def play_out(tables: IntRows, choose: Chooser, *, forced_too: bool) -> None:
    """Plays every table to its end."""
    for _ in _steps(tables, choose, MOST_CANDIDATES, forced_too):
        pass


def play_on(tables: IntRows, choose: Chooser, *, decisions: int, widest: int) -> Ints:
    """At each table, make `decisions` decisions among the first `widest` candidates, and then any forced moves.

    Return the indexes of the unfinished tables.
    """
    for _ in islice(_steps(tables, choose, widest, forced_too=False), decisions):
        pass
    return np.flatnonzero(_make_forced_moves(tables))


def _steps(tables: IntRows, choose: Chooser, widest: int, forced_too: bool) -> Iterator[None]:
    """The arrays that `choose` gets are reused."""
    room = len(tables) * widest
    games, owners, moves = np.arange(len(tables)), np.empty(room, np.int64), np.empty((room + MOST_MOVES, 2), np.int64)
    positions = np.empty((len(tables), POSITION_FEATURES), np.float32)
    rows = np.empty((room, MOVE_FEATURES), np.float32)
    while True:
        waiting, found = _advance(tables, games, widest, forced_too, moves, owners, positions, rows)
        if not waiting:
            return
        games = games[:waiting]
        firsts = np.searchsorted(owners[:found], np.arange(waiting))
        chosen = choose(Decisions(games, positions[:waiting], rows[:found], owners[:found], firsts))
        make_moves(tables, games, moves[chosen])
        yield


@compiled
def results(tables: IntRows) -> Floats:
    """The landlord's result at each finished table: 1 or -1, multiplied for the bombs and a spring."""
    found = np.empty(len(tables), np.float32)
    for index in range(len(tables)):
        table = tables[index]
        found[index] = (1 if table[OWNER] == LANDLORD else -1) << table[DOUBLINGS] + may_spring(table, table[OWNER])
    return found


@compiled
def greatest(values: Floats, owners: Ints, firsts: Ints) -> Ints:
    """By position, the move with the greatest value."""
    best = firsts.copy()
    for move in range(len(values)):
        if values[move] > values[best[owners[move]]]:
            best[owners[move]] = move
    return best


@compiled
def make_moves(tables: IntRows, games: Ints, moves: IntRows) -> None:
    for index in range(len(games)):
        make_move(tables[games[index]], moves[index, CARDS], moves[index, CODE])


@compiled
def _to_decision(table: Ints, forced_too: bool, moves: IntRows) -> int:
    """Plays on until there is a choice, and fills `moves` with its candidates. Returns how many: none at the end."""
    while not is_over(table):
        found = candidates(table, moves)
        if forced_too or found > 1:
            return found
        make_move(table, moves[0, CARDS], moves[0, CODE])
    return 0


@compiled
def _make_forced_moves(tables: IntRows) -> Ints:
    """Returns how many candidates each table then has."""
    choices, moves = np.empty(len(tables), np.int64), np.empty((MOST_MOVES, 2), np.int64)
    for index in range(len(tables)):
        choices[index] = _to_decision(tables[index], False, moves)
    return choices


@compiled
def _advance(
    tables: IntRows,
    games: Ints,
    widest: int,
    forced_too: bool,
    moves: IntRows,
    owners: Ints,
    positions: FloatRows,
    rows: FloatRows,
) -> tuple[int, int]:
    """Play to each table's next decision and describe it, or drop it from `games`. Return (decisions, moves)."""
    waiting = found = 0
    for game in games:
        end = found + min(_to_decision(tables[game], forced_too, moves[found:]), widest)
        if end > found:
            describe(tables[game], moves[found:end], positions[waiting], rows[found:end])
            owners[found:end] = waiting
            games[waiting] = game
            waiting, found = waiting + 1, end
    return waiting, found
