"""The forms of the table pages."""
