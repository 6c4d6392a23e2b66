"""The REST API of quick match."""
