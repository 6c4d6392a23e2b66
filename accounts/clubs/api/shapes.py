"""The answers that are not a model's serializer."""

from typing import Annotated, TypedDict

from accounts.clubs.services.importing import Status
from accounts.site.shapes import ShownUser, meaning, one_of


class RosterRow(TypedDict):
    line: int
    name: str
    note: str
    status: Annotated[str, one_of(status.value for status in Status)]
    user: Annotated[str | None, meaning("Null until imported.")]


class RosterNote(TypedDict):
    """Something that the reader had to guess or leave out."""

    code: str
    message: str


class RosterColumn(TypedDict):
    """A column that holds anything. In a typed list, the words of each entry are its columns."""

    number: Annotated[int, meaning("Counted from 1.")]
    heading: str
    example: str


class RosterPreview(TypedDict):
    rows: list[RosterRow]
    columns: list[RosterColumn]
    name_column: Annotated[int | None, meaning("Null if it was found entry by entry.")]
    remark_columns: Annotated[list[int] | None, meaning("Null for all the other words of each entry.")]
    encoding: Annotated[str | None, meaning("Null for a workbook or pasted text.")]
    alternatives: Annotated[list[str], meaning("Other encodings that make sense.")]
    notes: list[RosterNote]


class RosterImport(RosterPreview):
    added: int


class Slip(TypedDict):
    user: str
    name: str
    code: str
    url: str


class IssuedSlips(TypedDict):
    slips: list[Slip]
    remaining: Annotated[int, meaning("How many people still have none.")]


class SlipHolder(TypedDict):
    name: str
    club: str
    club_name: str


class RedeemedSlip(TypedDict):
    token: str
    user: ShownUser
    club: str
