"""Talk at tables and in club lobbies."""
