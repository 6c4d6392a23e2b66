"""The game in integers, compiled by numba, for the expert and its training. The web process never imports this."""
