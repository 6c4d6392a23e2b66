"""The tournament pages, and the parts of a club that need to know the games."""
