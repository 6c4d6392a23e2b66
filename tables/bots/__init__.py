"""How bots take their turns. What they choose is in `engine`."""
