"""The two backends: embedded (SQLite and one process's memory) and production (PostgreSQL and Redis)."""

import os
import ssl
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Final, NamedTuple

import environ

WAL_BYTES: Final = 2 * 1024 * 1024  # SQLite's log is cut to this size when it restarts, and copied once it is larger
_SQLITE_PRAGMAS: Final = (
    "journal_mode=WAL",
    "synchronous=FULL",  # a commit is on the disk before it returns
    "fullfsync=ON",  # on macOS, a plain fsync stops at the drive's cache
    "wal_autocheckpoint=0",  # automatic checkpoints can lose a commit: see config.ops.database.checkpoint
    f"journal_size_limit={WAL_BYTES}",
)


class Backend(NamedTuple):
    database: dict[str, Any]
    cache: dict[str, Any]
    channel_layer: dict[str, Any]
    broker_url: str
    broker_options: dict[str, Any]
    broker_tls: dict[str, Any] | None = None


def is_production() -> bool:
    return bool(os.environ.get("DATABASE_URL"))


def misconfiguration() -> str | None:
    """A one-line message if DATABASE_URL or REDIS_URL cannot be used."""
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
                "init_command": "; ".join(f"PRAGMA {pragma}" for pragma in _SQLITE_PRAGMAS),
            },
        },
        cache={"BACKEND": "config.server.local_cache.LocalCache", "OPTIONS": {"MAX_ENTRIES": 200_000}},
        # One channel takes all the calls to tables, and a large round makes thousands at once.
        channel_layer={"BACKEND": "config.server.local_layer.ThreadSafeChannelLayer", "CONFIG": {"capacity": 10_000}},
        broker_url="local://localhost/",
        broker_options={},
    )


def production() -> Backend:
    redis_url = os.environ["REDIS_URL"]
    timeouts = {"socket_timeout": 5, "socket_connect_timeout": 2}
    database = environ.Env.db_url_config(os.environ["DATABASE_URL"])
    # Without a short reconnect_timeout the pool backs off for minutes, and reconnects long after PostgreSQL is back.
    pool = {"min_size": 2, "max_size": 20, "timeout": 5, "reconnect_timeout": 1}
    database["OPTIONS"] = {"connect_timeout": 3, **database.get("OPTIONS", {}), "pool": pool}
    # Whatever the server's own default, a commit is on the disk before it returns.
    database["OPTIONS"]["options"] = f"-c synchronous_commit=on {database['OPTIONS'].get('options', '')}"
    # redis-py checks the certificate and the host name by default, but Celery's transport turns both off.
    tls = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
    return Backend(
        database=database,
        cache={"BACKEND": "config.server.redis.SharedRedisCache", "LOCATION": redis_url, "OPTIONS": timeouts},
        channel_layer={"BACKEND": "config.server.redis.SharedChannelLayer", "CONFIG": {"url": redis_url}},
        broker_url=redis_url,
        broker_options={**timeouts, "max_retries": 0},  # no retry, because the sweeper queues the task again
        broker_tls=tls if redis_url.startswith("rediss://") else None,
    )
