"""The data folder, `DIZHU_HOME`: it holds the database and the generated secret key."""

import errno
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout
from platformdirs import user_data_path


def location() -> Path:
    return Path(os.environ.get("DIZHU_HOME") or user_data_path("dizhu", appauthor=False)).expanduser().absolute()


def prepare() -> None:
    """Create the folder. Raise `OSError` if it or its database is not writable."""
    home = location()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=home).close()
    for database in home.glob("*.sqlite3"):
        if not os.access(database, os.W_OK):
            raise PermissionError(errno.EACCES, f"{database.name} is read-only")


def lock() -> BaseFileLock:
    """The lock that `serve` and `restore` hold, so that only one of them uses the SQLite database."""
    return FileLock(location() / "serve.lock")


def is_locked() -> bool:
    try:
        with lock().acquire(blocking=False):
            return False
    except Timeout:
        return True


def secret_key_file() -> Path:
    return location() / "secret_key"


@cache
def secret_key() -> str:
    """The key is generated on first use, so that commands that sign nothing need no data folder."""
    path = secret_key_file()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            store_secret_key(secrets.token_urlsafe(50))
    return path.read_text("utf-8").strip()


def existing_secret_key() -> str:
    """The key in use, or "" if there is none yet. Raises `OSError` or `UnicodeError` if it cannot be read."""
    path = secret_key_file()
    return os.environ.get("DIZHU_SECRET_KEY") or (path.read_text("utf-8").strip() if path.exists() else "")


def store_secret_key(key: str) -> None:
    with atomic_write(secret_key_file()) as draft:
        draft.write_text(key, "utf-8")


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """Yield a private temporary file, then flush it to disk and rename it to `path`. A crash leaves no partial file."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".part")
    os.close(descriptor)
    draft = Path(name)
    try:
        yield draft
        with draft.open("r+b") as finished:
            os.fsync(finished.fileno())
        draft.replace(path)
        _sync_folder(path.parent)
    finally:
        draft.unlink(missing_ok=True)


def _sync_folder(folder: Path) -> None:
    """Without this, a power cut could undo the rename. Windows cannot open a folder."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
