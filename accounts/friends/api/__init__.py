"""The REST API of friends."""
