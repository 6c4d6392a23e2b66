"""Merging a guest into the account that they log in to."""
