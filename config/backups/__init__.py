"""Backing a site up and restoring it, in one format for SQLite and PostgreSQL."""
