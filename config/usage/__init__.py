"""Counts who comes back and which clients call the API, for the operator's dashboard."""
