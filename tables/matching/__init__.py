"""Quick match: a queue for each game and mode, from which players are seated by rating."""
