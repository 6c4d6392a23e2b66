"""Reads a list of people from a file or from pasted text. Nothing here touches the database."""

from accounts.clubs.rosters.reading import ENCODINGS, read_file, read_text
from accounts.clubs.rosters.roster import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, Columns, Roster, Row, Undecided, Unreadable

__all__ = [
    "ENCODINGS", "MAX_BYTES", "MAX_COLUMNS", "MAX_ROWS", "Columns", "Roster", "Row", "Undecided", "Unreadable",
    "read_file", "read_text",
]  # fmt: skip
