"""A table in play: its cached state, the one way to change it, and moves, clocks, deals and settlements."""
