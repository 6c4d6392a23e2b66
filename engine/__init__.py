"""The rules of the games: pure functions over immutable values, with no framework and no clock."""
