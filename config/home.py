"""The data folder, `DIZHU_HOME`: it holds the database and the generated secret key."""

import errno
import os
import secrets
import tempfile
from functools import cache
from pathlib import Path

from filelock import BaseFileLock, FileLock
from platformdirs import user_data_path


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


@cache
def secret_key() -> str:
    """Made on first use, so that commands that sign nothing need no data folder."""
    path = location() / "secret_key"
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            # Written aside and renamed, so that a crash cannot leave half a key.
            with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
                draft.write(secrets.token_urlsafe(50))
            Path(draft.name).replace(path)
    return path.read_text().strip()
