"""Endgame puzzles (残局), and any open position played out against the solver. The pure parts are in the engine."""
