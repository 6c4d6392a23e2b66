"""What commands share that look at a database that may be absent, damaged or in use."""

import os
from pathlib import Path
from typing import Final
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from accounts.site import disk

MigrationKey = tuple[str, str]

REMOVED_APPS: Final = {"account"}  # django-allauth's: older databases and backups still list its migrations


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
    unknown = applied - set(loader.disk_migrations) - squashed
    return sorted(f"{app}.{name}" for app, name in unknown if app not in REMOVED_APPS)


def unusable(error: BaseException) -> str:
    return f"Cannot use the database {database_place()} ({reason(error)})."


def reason(error: BaseException) -> str:
    """The first line of an error, without any password."""
    if disk.is_full(error):
        return "the disk is full"
    text = getattr(error, "strerror", None) or str(error).strip().partition("\n")[0] or type(error).__name__
    for variable in ("DATABASE_URL", "REDIS_URL"):
        if password := urlsplit(os.environ.get(variable, "")).password:
            text = text.replace(password, "***").replace(unquote(password), "***")
    return text.rstrip(".")
