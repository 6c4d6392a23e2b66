"""The REST API of reviews and hints."""
