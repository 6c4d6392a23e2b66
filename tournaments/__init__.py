"""Scheduled events that run themselves. docs/tournaments.md is the manual."""
