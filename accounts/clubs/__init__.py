"""Clubs, their members, and the rosters that bring a whole group in at once."""
