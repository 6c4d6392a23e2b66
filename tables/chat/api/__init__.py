"""The REST API of chat."""
