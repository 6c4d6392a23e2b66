"""The club pages."""
