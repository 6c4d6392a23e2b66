"""Helpers for every app: errors, limits, paging, forms. It has no models, and imports nothing else of ours."""
