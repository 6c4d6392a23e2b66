"""The HTML pages of tables."""
