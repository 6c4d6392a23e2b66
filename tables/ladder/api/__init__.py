"""The ladder's routes."""
