"""Chat at tables and in club lobbies."""
