"""Computes histories, totals and ratings from the ledger."""
