"""A move is on the disk before its answer, and no checkpoint can lose it."""

import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from django.db import connection, transaction
from django.db.backends.signals import connection_created

from accounts.common.transactions import write_transaction
from accounts.models import User
from config.ops import database
from config.settings import backends
from config.settings.backends import WAL_BYTES
from tests.support import services
from tests.support.requirements import require
from tests.support.servers import eventually

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="it is about SQLite")


@pytest.fixture
def other(transactional_db):
    """A connection such as another process would have."""
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0, isolation_level=None)) as opened:
        yield opened


@on_sqlite
def test_every_connection_flushes_its_commits_and_makes_no_checkpoint(db):
    with connection.cursor() as cursor:
        values = [cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "wal_autocheckpoint")]
    assert values == [2, 0]  # FULL, and off


@on_sqlite
def test_nobody_can_write_during_a_checkpoint(other):
    attempts = []

    def write_first(execute, *statement):
        with pytest.raises(sqlite3.OperationalError, match="locked"):
            other.execute("BEGIN IMMEDIATE")
        attempts.append(statement[0])
        return execute(*statement)

    def watch(connection, **_):
        connection.execute_wrappers.append(write_first)

    connection.ensure_connection()
    connection_created.connect(watch)
    try:
        database.checkpoint()
    finally:
        connection_created.disconnect(watch)
    assert attempts == ["PRAGMA wal_checkpoint(PASSIVE)"]


@on_sqlite
def test_a_checkpoint_moves_commits_into_the_file(other, make_user):
    make_user("in-the-log-only")
    file = Path(connection.settings_dict["NAME"])
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as without_the_log:
        database.checkpoint()
        assert without_the_log.execute("SELECT username FROM accounts_user").fetchall() == [("in-the-log-only",)]


def test_postgresql_flushes_commits_even_if_its_own_default_is_not_to(monkeypatch):
    require(services.are_installed(), "PostgreSQL or Redis is not installed")
    with services.Postgres() as postgres:
        with psycopg.connect(postgres.url(), autocommit=True) as admin:
            admin.execute("ALTER ROLE dizhu SET synchronous_commit = off")
        monkeypatch.setenv("DATABASE_URL", postgres.url())
        monkeypatch.setenv("REDIS_URL", "redis://127.0.0.1")
        with psycopg.connect(postgres.url(), options=backends.production().database["OPTIONS"]["options"]) as ours:
            assert ours.execute("SHOW synchronous_commit").fetchone() == ("on",)


def test_a_hook_of_one_commit_may_make_another(transactional_db):
    def write_again():
        with write_transaction():
            User.objects.create_user("李四")

    def write():
        with closing(connection), write_transaction():
            transaction.on_commit(write_again)

    writer = threading.Thread(target=write, daemon=True)
    writer.start()
    assert eventually(User.objects.first).username == "李四"
    writer.join()


def test_a_checkpoint_is_due_only_when_the_log_has_outgrown_its_limit(other, make_user, monkeypatch):
    copies = []
    monkeypatch.setattr(database, "checkpoint", lambda real=database.checkpoint: copies.append(real()))
    other.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    user = make_user()
    database.checkpoint_if_due()
    assert len(copies) == 0

    user.withheld_deals = {"x" * WAL_BYTES: 1}
    user.save()
    database.checkpoint_if_due()
    make_user()  # this restarts the log, and cuts it
    database.checkpoint_if_due()
    assert len(copies) == 1
