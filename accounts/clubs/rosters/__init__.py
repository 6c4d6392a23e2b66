"""Reads a list of people from a file or from pasted text. Nothing here touches the database.

Every line that may be a person becomes a row. A doubtful row has a `doubt`, and the organiser decides about it.
"""

from accounts.clubs.rosters.reading import ENCODINGS, MAX_BYTES, read_file, read_text
from accounts.clubs.rosters.roster import MAX_COLUMNS, MAX_ROWS, Columns, Doubt, Roster, Row, Undecided, Unreadable

__all__ = [
    "ENCODINGS", "MAX_BYTES", "MAX_COLUMNS", "MAX_ROWS", "Columns", "Doubt", "Roster", "Row", "Undecided", "Unreadable",
    "read_file", "read_text",
]  # fmt: skip
