"""Exact play at the end of a hand: a solver for open cards, and proofs of a win from one seat's view.

It is plain Python, because the web process runs it. All work is limited by counting steps, never by the clock.
"""
