"""The play of classic on plain integers, compiled with numba. Training and the expert share all of it.

Importing a module of this package compiles it, or loads it from numba's cache, so the web process imports none.
"""
