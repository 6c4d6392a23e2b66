"""Ratings, leaderboards and profiles.

Settling or voiding a hand writes a `Posting`. A task then *counts* the hand (history and totals) and *rates* it.
"""
