"""Chat over REST."""
