"""The REST API of the daily."""
