"""The bots' ladder: ratings for bot accounts, which are kept apart from people's."""
