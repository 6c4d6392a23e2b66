"""Finished hands, step by step."""
