"""Playing many hands at once, a decision at a time, so that the network works on large batches."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.classic.bots.expert.network import Array
from engine.classic.fast.candidates import MOST_CANDIDATES, candidates
from engine.classic.fast.compiling import FloatRows, Floats, IntRows, Ints, compiled
from engine.classic.fast.features import MOVE_FEATURES, POSITION_FEATURES, describe
from engine.classic.fast.moves import CARDS, CODE, MOST_MOVES
from engine.classic.fast.table import BOMBS, LANDLORD, OWNER, is_over, make_move, may_spring


class Decisions(NamedTuple):
    """The choice that waits at each unfinished table."""

    games: Ints  # which tables
    positions: Array
    moves: Array  # the candidates of all positions
    owners: Ints  # by move, its position
    firsts: Ints  # by position, its first move


Chooser = Callable[[Decisions], Ints]
"""Picks a move for each position."""


def play_out(tables: IntRows, choose: Chooser, *, forced_too: bool) -> None:
    """Plays every table to its end. The arrays that `choose` gets are reused."""
    room = len(tables) * MOST_CANDIDATES
    games, owners, moves = np.arange(len(tables)), np.empty(room, np.int64), np.empty((room + MOST_MOVES, 2), np.int64)
    positions, rows = (
        np.empty((len(tables), POSITION_FEATURES), np.float32),
        np.empty((room, MOVE_FEATURES), np.float32),
    )
    while True:
        waiting, found = _advance(tables, games, forced_too, moves, owners, positions, rows)
        if not waiting:
            return
        games = games[:waiting]
        firsts = np.searchsorted(owners[:found], np.arange(waiting))
        chosen = choose(Decisions(games, positions[:waiting], rows[:found], owners[:found], firsts))
        _make_moves(tables, games, moves[chosen])


def results(tables: IntRows) -> Array:
    """By finished table, the landlord's: 1 or -1, doubled for each bomb and for a spring."""
    springs = np.array([may_spring(table, table[OWNER]) for table in tables])
    return np.array(np.where(tables[:, OWNER] == LANDLORD, 1, -1) << tables[:, BOMBS] + springs, np.float32)


@compiled
def greatest(values: Floats, owners: Ints, firsts: Ints) -> Ints:
    """By position, the move with the greatest value."""
    best = firsts.copy()
    for move in range(len(values)):
        if values[move] > values[best[owners[move]]]:
            best[owners[move]] = move
    return best


@compiled
def _advance(
    tables: IntRows, games: Ints, forced_too: bool, moves: IntRows, owners: Ints, positions: FloatRows, rows: FloatRows
) -> tuple[int, int]:
    """Plays on to each table's next decision and describes it, or drops it from `games`. Counts decisions and moves."""
    waiting = found = 0
    for game in games:
        table = tables[game]
        while not is_over(table):
            end = found + candidates(table, moves[found:])
            if forced_too or end > found + 1:
                describe(table, moves[found:end], positions[waiting], rows[found:end])
                owners[found:end] = waiting
                games[waiting] = game
                waiting, found = waiting + 1, end
                break
            make_move(table, moves[found, CARDS], moves[found, CODE])
    return waiting, found


@compiled
def _make_moves(tables: IntRows, games: Ints, moves: IntRows) -> None:
    for index in range(len(games)):
        make_move(tables[games[index]], moves[index, CARDS], moves[index, CODE])
