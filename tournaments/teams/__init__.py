"""Teams in a tournament."""
