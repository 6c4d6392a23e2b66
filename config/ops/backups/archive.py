"""The backup file: gzipped JSON lines. A `Header`, then `Rows` in batches, then an `End`."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, Final

import msgspec

from config.settings import home

FORMAT: Final = 1
_MAX_HEADER_BYTES: Final = 1024 * 1024


class BackupError(Exception):
    """Its message is one line for the operator."""


class _Preamble(msgspec.Struct, tag="dizhu-backup"):
    """The part of the header that is the same in every format."""

    format: int


class Header(_Preamble, tag="dizhu-backup"):
    version: str
    made_at: datetime
    secret_key: str
    migrations: list[tuple[str, str]]
    last_ids: dict[str, int] | None = None  # by table; version 0.1.0 did not record them


class Rows(msgspec.Struct, tag="rows"):
    model: str
    fields: list[str]
    values: list[Any]  # a list for each row


class End(msgspec.Struct, tag="end"):
    row_count: int


_body = msgspec.json.Decoder(Rows | End)


def write(path: Path, header: Header, batches: Iterable[Rows]) -> int:
    """Write the file atomically, and return the number of rows."""
    row_count = 0
    with home.atomic_write(path) as draft, gzip.open(draft, "wb", compresslevel=3) as stream:
        stream.write(msgspec.json.encode(header) + b"\n")
        for batch in batches:
            stream.write(msgspec.json.encode(batch) + b"\n")
            row_count += len(batch.values)
        stream.write(msgspec.json.encode(End(row_count)) + b"\n")
    return row_count


def read_header(path: Path) -> Header:
    with _opened(path) as stream:
        line = stream.readline(_MAX_HEADER_BYTES)
        if msgspec.json.decode(line, type=_Preamble).format > FORMAT:
            raise BackupError(f"{path} was made by a newer Dizhu. Upgrade this one first.")
        return msgspec.json.decode(line, type=Header)


def read_rows(path: Path) -> Iterator[Rows]:
    """This may raise `BackupError` after the last batch, because gzip's checksum and our row count come at the end."""
    row_count = 0
    with _opened(path) as stream:
        stream.readline(_MAX_HEADER_BYTES)
        while isinstance(part := _body.decode(stream.readline()), Rows):
            row_count += len(part.values)
            yield part
        if stream.read(1) or part.row_count != row_count:
            raise EOFError


def verify(path: Path) -> None:
    for _batch in read_rows(path):
        pass


@contextmanager
def _opened(path: Path) -> Iterator[gzip.GzipFile]:
    try:
        with gzip.open(path, "rb") as stream:
            yield stream
    except (gzip.BadGzipFile, zlib.error, EOFError, msgspec.DecodeError, UnicodeError):
        raise BackupError(f"{path} is damaged, cut short or not a Dizhu backup.") from None
    except OSError as error:
        raise BackupError(f"Cannot read {path} ({error.strerror}).") from None
