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


@contextmanager
def written_aside(path: Path) -> Iterator[Path]:
    """A private draft that takes the place of `path` once it is whole and on the disk, so no crash leaves half."""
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
    """Until then, a power cut could undo the renaming. Windows cannot open a folder."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def location() -> Path:
    return Path(os.environ.get("DIZHU_HOME") or user_data_path("dizhu", appauthor=False)).expanduser().absolute()


def prepare() -> None:
    """Creates the folder. Raises `OSError` if it, or something that it holds, cannot be written."""
    home = location()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=home).close()
    for database in home.glob("*.sqlite3"):
        if not os.access(database, os.W_OK):
            raise PermissionError(errno.EACCES, f"{database.name} is read-only")


def lock() -> BaseFileLock:
    """Held by whatever needs the SQLite database to itself."""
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
    """Made on first use, so that commands that sign nothing need no data folder."""
    path = secret_key_file()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            store_secret_key(secrets.token_urlsafe(50))
    return path.read_text("utf-8").strip()


def existing_secret_key() -> str:
    """The key in force, or "" if none has been made. Raises `OSError` or `UnicodeError` if it cannot be read."""
    path = secret_key_file()
    return os.environ.get("DIZHU_SECRET_KEY") or (path.read_text("utf-8").strip() if path.exists() else "")


def store_secret_key(key: str) -> None:
    with written_aside(secret_key_file()) as draft:
        draft.write_text(key, "utf-8")
