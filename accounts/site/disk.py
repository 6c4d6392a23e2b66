"""Telling a full disk from other failures, so that players, the log and /healthz can name it."""

import errno
import math
import sqlite3
import time
from typing import Final

_REMEMBERED_SECONDS: Final = 5
_NO_ROOM: Final = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
# SQLite reports a quota, a limit on file size, or no room for its shared memory, as an I/O error.
_SQLITE_NO_ROOM: Final = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE}
_POSTGRESQL_NO_ROOM: Final = "53100"

_last_full_at = -math.inf


def is_full(error: BaseException | None) -> bool:
    """Whether a full disk caused this error. If so, `was_just_full` is true for the next few seconds."""
    global _last_full_at
    while error:
        if (
            getattr(error, "errno", None) in _NO_ROOM
            or getattr(error, "sqlite_errorcode", None) in _SQLITE_NO_ROOM
            or getattr(error, "sqlstate", None) == _POSTGRESQL_NO_ROOM
        ):
            _last_full_at = time.monotonic()
            return True
        error = error.__context__
    return False


def was_just_full() -> bool:
    return time.monotonic() - _last_full_at < _REMEMBERED_SECONDS


def name_of(error: BaseException) -> str:
    """What the log says of an error. Its own text is left out, because that could hold cards."""
    return type(error).__name__ + (" (the disk is full)" if is_full(error) else "")
