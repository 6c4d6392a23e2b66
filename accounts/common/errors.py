"""`Refused` and its subclasses, which services raise to refuse a request, and detecting a full disk."""

import errno
import math
import sqlite3
import time
from http import HTTPStatus
from typing import Any, Final

from django_stubs_ext import StrOrPromise

# The longest input for a short field, such as a name or a password. It is checked before the field's own rules.
MAX_TYPED_LENGTH = 256

_REMEMBER_FULL_DISK_SECONDS: Final = 5
_DISK_FULL: Final = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
# SQLite reports a quota, a file size limit, or no space for its shared memory as an I/O error.
_SQLITE_DISK_FULL: Final = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE}
_POSTGRESQL_DISK_FULL: Final = "53100"

_last_full_at = -math.inf


class Refused(Exception):
    """A service refused the request, and changed nothing. `code` is for programs; `message` is for people."""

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
    """The request is valid, but the current state does not allow it."""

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
    """One value was refused. A form shows the message beside that field."""

    def __init__(self, field: str, code: str, message: StrOrPromise) -> None:
        super().__init__(code, message)
        self.field = field

    def as_json(self) -> dict[str, Any]:
        return {**super().as_json(), "fields": {self.field: [self.message]}}


def is_disk_full(error: BaseException | None) -> bool:
    """Whether a full disk caused this error. If so, `disk_was_just_full` is true for the next few seconds."""
    global _last_full_at
    while error:
        if (
            getattr(error, "errno", None) in _DISK_FULL
            or getattr(error, "sqlite_errorcode", None) in _SQLITE_DISK_FULL
            or getattr(error, "sqlstate", None) == _POSTGRESQL_DISK_FULL
        ):
            _last_full_at = time.monotonic()
            return True
        error = error.__context__
    return False


def disk_was_just_full() -> bool:
    return time.monotonic() - _last_full_at < _REMEMBER_FULL_DISK_SECONDS


def name_of_error(error: BaseException) -> str:
    """Describes an error for the log. The error's own text is left out, because it could contain players' cards."""
    return type(error).__name__ + (" (the disk is full)" if is_disk_full(error) else "")
