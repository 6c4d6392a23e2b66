"""Clubs, their members, and rosters, which create accounts for a whole group at once."""
