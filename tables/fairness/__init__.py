"""The commitment to each deal, and the randomness that players add to it."""
