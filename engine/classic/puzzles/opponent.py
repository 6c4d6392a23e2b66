"""Playing a position out. The solver moves for every seat but the player's, and judges where the player stands."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from msgspec import Struct

from engine.cards import Cards
from engine.classic.endgame.plays import PASS, PackedPlay, TooHard, pack
from engine.classic.endgame.solver import Solver, WrittenEndgame
from engine.classic.puzzles.board import Board, Frame
from engine.classic.ranks import ranks_of
from engine.classic.state import Move
from engine.errors import IllegalAction

Want = Literal["reply", "hint", "solution"]
Status = Literal["winning", "losing", "won", "lost"]


class Effort(NamedTuple):
    """Steps for one answer."""

    steps: int
    # More steps for finding the quickest win or the longest defence. Once they are spent, any move will do that does
    # not change who wins. With None, that search is part of `steps`.
    finesse: int | None = None


class Question(Struct, frozen=True):
    position: WrittenEndgame
    moves: Sequence[Cards]  # of all seats so far; a pass has no cards
    want: Want = "reply"
    is_strict: bool = False  # whether the other seats' moves must be the solver's own


class Answer(Struct, frozen=True):
    status: Status  # of the player's side, in the last frame
    frames: list[Frame]  # after the question's moves, and after each move that follows them
    moves: list[Cards]  # all that lead to the last frame
    hint: Move | None


def answer(question: Question, effort: Effort) -> Answer:
    """Plays on until the player has a choice, or for a solution to the end. Raises `IllegalAction` and `TooHard`."""
    board = Board.of(*question.position.read())
    opponent = _Opponent(board, effort)
    for cards in question.moves:
        after = board.after(cards)
        is_ours = question.is_strict and board.endgame.turn != board.player
        if is_ours and pack(ranks_of(cards)) != opponent.move(board).cards:
            raise IllegalAction("not_the_defence")
        board = after
    frames = [board.frame()]
    while not board.endgame.is_over and (question.want == "solution" or not opponent.has_choice(board)):
        board = opponent.played(board)
        frames.append(board.frame())
    hint = opponent.played(board).moves[-1] if question.want == "hint" and not board.endgame.is_over else None
    return Answer(opponent.status(board), frames, [move.cards for move in board.moves], hint)


class _Opponent:
    def __init__(self, start: Board, effort: Effort) -> None:
        self._solver = Solver(start.rules, effort.steps)
        self._finesse = effort.finesse

    def has_choice(self, board: Board) -> bool:
        """Whether it is the player's turn, with more to do than pass."""
        return board.endgame.turn == board.player and self._solver.moves(board.endgame) != [PASS]

    def status(self, board: Board) -> Status:
        """The hand must be over, or the player to move."""
        if board.endgame.is_over:
            return "won" if board.are_partners(board.moves[-1].seat, board.player) else "lost"
        return "winning" if self._solver.wins(board.endgame) else "losing"

    def played(self, board: Board) -> Board:
        return board.after(board.cards_for(self.move(board).cards))

    def move(self, board: Board) -> PackedPlay:
        solver, endgame = self._solver, board.endgame
        if self._finesse is None:
            return solver.best_move(endgame)
        sound = solver.winning_move(endgame) or solver.moves(endgame)[0]
        left, solver.budget.left = solver.budget.left, self._finesse
        with suppress(TooHard):
            sound = solver.best_move(endgame)
        self._finesse, solver.budget.left = solver.budget.left, left
        return sound
