"""Joining and leaving a queue, and matching the players in it."""
