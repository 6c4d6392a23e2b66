"""Endgame puzzles (残局): finding and grading them, and playing any open position out against the solver."""

from engine.classic.puzzles.board import Board
from engine.classic.puzzles.finding import KINDS, Kind, find_puzzles
from engine.classic.puzzles.grading import puzzle_at
from engine.classic.puzzles.missed import MissedWin, missed_win
from engine.classic.puzzles.opponent import Answer, Effort, Question, Want, answer
from engine.classic.puzzles.puzzle import THEMES, Puzzle, Theme

__all__ = [
    "KINDS",
    "THEMES",
    "Answer",
    "Board",
    "Effort",
    "Kind",
    "MissedWin",
    "Puzzle",
    "Question",
    "Theme",
    "Want",
    "answer",
    "find_puzzles",
    "missed_win",
    "puzzle_at",
]
