"""What commands share that look at a database that may be absent, damaged or in use."""

import os
from pathlib import Path
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader

MigrationKey = tuple[str, str]


def use_one_connection() -> None:
    """A pool would hide why it cannot connect, and look like a running site. Call this before any query."""
    connection.settings_dict["OPTIONS"].pop("pool", None)


def sqlite_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def has_no_database() -> bool:
    """Connecting would create one."""
    return not settings.DIZHU_PRODUCTION and not sqlite_file().exists()


def database_place() -> str:
    return "at DATABASE_URL" if settings.DIZHU_PRODUCTION else f"in {settings.DIZHU_HOME}"


def unknown_migrations(applied: set[MigrationKey], loader: MigrationLoader) -> list[str]:
    """Those that only a newer version can have made."""
    squashed = {tuple(key) for migration in loader.replacements.values() for key in migration.replaces}
    return sorted(".".join(key) for key in applied - set(loader.disk_migrations) - squashed)


def unusable(error: BaseException) -> str:
    return f"Cannot use the database {database_place()} ({reason(error)})."


def reason(error: BaseException) -> str:
    """The first line of an error, without any password."""
    text = getattr(error, "strerror", None) or str(error).strip().partition("\n")[0] or type(error).__name__
    for variable in ("DATABASE_URL", "REDIS_URL"):
        if password := urlsplit(os.environ.get(variable, "")).password:
            text = text.replace(password, "***").replace(unquote(password), "***")
    return text.rstrip(".")
