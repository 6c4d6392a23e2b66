"""Endgame puzzles."""
