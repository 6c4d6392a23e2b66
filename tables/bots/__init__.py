"""How bots take their turns. The code that chooses a move is in `engine`."""
