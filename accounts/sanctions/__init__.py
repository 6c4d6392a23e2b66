"""Muting, renaming, suspending and banning, and who may do it."""
