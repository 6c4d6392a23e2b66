"""Reads a list of people from a file or from pasted text. Nothing here touches the database."""

from accounts.clubs.rosters.decoding import ENCODINGS
from accounts.clubs.rosters.reading import read_file, read_text
from accounts.clubs.rosters.roster import MAX_BYTES, MAX_ROWS, Note, Roster, Row, Unreadable

__all__ = ["ENCODINGS", "MAX_BYTES", "MAX_ROWS", "Note", "Roster", "Row", "Unreadable", "read_file", "read_text"]
