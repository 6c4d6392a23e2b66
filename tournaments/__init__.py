"""Tournaments, which start and run by themselves. docs/tournaments.md is the manual."""
