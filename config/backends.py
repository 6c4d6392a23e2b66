"""Where a site keeps its data and messages: in one process on SQLite, or on PostgreSQL and Redis."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import environ


class Backend(NamedTuple):
    database: dict[str, Any]
    cache: dict[str, Any]
    channel_layer: dict[str, Any]
    broker_url: str
    broker_options: dict[str, Any]


def is_production() -> bool:
    return bool(os.environ.get("DATABASE_URL"))


def misconfiguration() -> str | None:
    """What would keep the settings from loading, in one line."""
    database_url, redis_url = os.environ.get("DATABASE_URL", ""), os.environ.get("REDIS_URL", "")
    if not database_url and not redis_url:
        return None
    if not database_url or not redis_url:
        return (
            "Set both DATABASE_URL and REDIS_URL, or neither: "
            + ("REDIS" if database_url else "DATABASE")
            + "_URL is missing."
        )
    if not database_url.startswith(("postgres://", "postgresql://")):
        return "DATABASE_URL must begin with postgresql://"
    if not redis_url.startswith(("redis://", "rediss://")):
        return "REDIS_URL must begin with redis:// or rediss://"
    if not all(map(find_spec, ("psycopg", "psycopg_pool", "channels_redis"))):
        return 'PostgreSQL and Redis need the "production" extra: pip install ".[production]"'
    return None


def embedded(home: Path) -> Backend:
    return Backend(
        database={
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": home / "dizhu.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # A commit then survives any crash of the process; only a power cut can take the last few.
                # `serve` checkpoints in the background; SQLite's own, which holds up a move, is only a backstop.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA wal_autocheckpoint=10000",
            },
        },
        cache={"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 200_000}},
        channel_layer={"BACKEND": "config.runtime.local_layer.ThreadSafeChannelLayer"},
        broker_url="memory://localhost/",
        broker_options={"polling_interval": 0.01},
    )


def production() -> Backend:
    redis_url = os.environ["REDIS_URL"]
    patience = {"socket_timeout": 5, "socket_connect_timeout": 2}
    database = environ.Env.db_url_config(os.environ["DATABASE_URL"])
    # Without a short limit the pool backs off for minutes, and would stay away long after PostgreSQL is back.
    pool = {"min_size": 2, "max_size": 16, "timeout": 5, "reconnect_timeout": 1}
    database["OPTIONS"] = {"connect_timeout": 3, **database.get("OPTIONS", {}), "pool": pool}
    return Backend(
        database=database,
        cache={"BACKEND": "config.runtime.redis_cache.SharedRedisCache", "LOCATION": redis_url, "OPTIONS": patience},
        channel_layer={"BACKEND": "config.runtime.redis_layer.SharedChannelLayer", "CONFIG": {"url": redis_url}},
        broker_url=redis_url,
        broker_options={**patience, "max_retries": 0},  # nobody waits to queue a task: the sweeper will do it again
    )
