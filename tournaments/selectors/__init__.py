"""Queries about tournaments. Nothing here writes."""
