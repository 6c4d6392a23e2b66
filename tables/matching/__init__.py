"""Quick match: a queue for each game and mode."""
