"""Pairing and ranking, as pure functions with no database and no clock. A player is identified by an integer."""
