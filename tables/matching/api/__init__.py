"""Quick match over REST."""
