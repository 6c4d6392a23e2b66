"""Backups that restore on either database, and on any later version."""
