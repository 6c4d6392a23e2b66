"""How a service says no, whichever door the request came through."""

import errno
import math
import sqlite3
import time
from http import HTTPStatus
from typing import Any, Final

from django_stubs_ext import StrOrPromise

# Bounds the work spent on a short text, such as a name or a password, before its own rules are applied.
MAX_TYPED_LENGTH = 256

_REMEMBERED_SECONDS: Final = 5
_NO_ROOM: Final = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
# SQLite reports a quota, a limit on file size, or no room for its shared memory, as an I/O error.
_SQLITE_NO_ROOM: Final = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE}
_POSTGRESQL_NO_ROOM: Final = "53100"

_last_full_at = -math.inf


class Refused(Exception):
    """Nothing was changed. `code` is stable; `message` is for a person, in their language."""

    status = HTTPStatus.BAD_REQUEST

    def __init__(self, code: str, message: StrOrPromise) -> None:
        super().__init__(code)
        self.code = code
        self.message = str(message)

    def as_json(self) -> dict[str, str]:
        return {"code": self.code, "message": self.message}

    @property
    def headers(self) -> dict[str, str]:
        return {}


class Forbidden(Refused):
    status = HTTPStatus.FORBIDDEN


class Missing(Refused):
    status = HTTPStatus.NOT_FOUND


class Conflict(Refused):
    """The request was sound, but the world has moved on."""

    status = HTTPStatus.CONFLICT


class Throttled(Refused):
    """The same request may succeed after `seconds`."""

    status = HTTPStatus.TOO_MANY_REQUESTS

    def __init__(self, code: str, message: StrOrPromise, seconds: int) -> None:
        super().__init__(code, message)
        self.seconds = seconds

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": str(self.seconds)}


class InvalidField(Refused):
    """A refusal of one value, which a form can show beside its field."""

    def __init__(self, field: str, code: str, message: StrOrPromise) -> None:
        super().__init__(code, message)
        self.field = field

    def as_json(self) -> dict[str, Any]:
        return {**super().as_json(), "fields": {self.field: [self.message]}}


# WAS: Telling a full disk from other failures, so that players, the log and /healthz can name it.


def is_disk_full(error: BaseException | None) -> bool:
    """Whether a full disk caused this error. If so, `disk_was_just_full` is true for the next few seconds."""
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


def disk_was_just_full() -> bool:
    return time.monotonic() - _last_full_at < _REMEMBERED_SECONDS


def name_of_error(error: BaseException) -> str:
    """What the log says of an error. Its own text is left out, because that could hold cards."""
    return type(error).__name__ + (" (the disk is full)" if is_disk_full(error) else "")
