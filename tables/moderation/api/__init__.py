"""The REST API for reporting a player."""
