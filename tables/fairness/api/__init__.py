"""Commitments and players' randomness over REST."""
