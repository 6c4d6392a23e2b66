"""Records and replays over REST."""
