"""The REST API of puzzles."""
