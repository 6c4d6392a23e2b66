"""A running site of either kind, with a way into its database that does not pass through it."""

import sqlite3
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta

import psutil
import psycopg
from celery import Celery

from tests.support.clusters import Cluster
from tests.support.servers import Server


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Site:
    def sql(self, statement, *values):
        with self.transaction() as connection:
            cursor = connection.execute(statement.replace("?", self.placeholder), values)
            return cursor.fetchall() if cursor.description else None

    def set_deadline(self, table_id, seconds_from_now, *, swept=True):
        """As if most of a long clock had run. A short clock would also run out on a slow machine."""
        deadline = datetime.now(UTC) + timedelta(seconds=seconds_from_now)
        stored = deadline.replace(tzinfo=None).isoformat(" ")
        self.sql(
            "UPDATE tables_table SET deadline = ?, due_at = ?, version = version + 1 WHERE id = ?",
            *(stored, stored if swept else None, table_id),
        )
        return deadline

    def mend(self):
        """Starts whatever is not running."""
        for part in self.parts:
            if part.process.poll() is not None:
                part.start()


class Embedded(Site, Server):
    placeholder = "?"

    @property
    def webs(self):
        return [self]

    parts = processes = webs

    @contextmanager
    def transaction(self):
        with closing(sqlite3.connect(self.home / "dizhu.sqlite3", timeout=60)) as connection, connection:
            yield connection

    def thinker(self):
        """The child process in which this server's bots think, if it has one just now."""
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.NoSuchProcess):
                if "--multiprocessing-fork" in child.cmdline():
                    return child
        return None


class Production(Site, Cluster):
    placeholder = "%s"
    _connection = _connected_to = None

    def __exit__(self, *_):
        if self._connection:
            self._connection.close()
        super().__exit__()

    @property
    def parts(self):
        return [self.postgres, self.redis, *self.processes]

    def connect(self):
        return psycopg.connect(self.urls["DATABASE_URL"], options="-c timezone=UTC")

    @contextmanager
    def transaction(self):
        """Its connection is kept until PostgreSQL restarts, because a new one costs more than most queries."""
        if self._connected_to is not self.postgres.process:
            if self._connection:
                self._connection.close()
            self._connection, self._connected_to = self.connect(), self.postgres.process
        with self._connection.transaction():
            yield self._connection

    @contextmanager
    def holding(self, lock, *values):
        """Whoever needs what this statement locks stops there, inside their transaction."""
        with self.connect() as connection:
            connection.execute(lock.replace("?", self.placeholder), values)
            yield

    def held_up(self):
        """How many transactions are waiting for a lock."""
        return self.sql("SELECT COUNT(DISTINCT pid) FROM pg_locks WHERE NOT granted")[0][0]

    @contextmanager
    def broker(self):
        """Gives `deliver(task, id)`."""
        with Celery(broker=self.redis.url(), set_as_current=False, fixups=[]) as app:

            def deliver(task, argument):
                queue = "bots" if task == "tables.play_for_bot" else "tables"
                app.send_task(task, [argument], queue=queue, ignore_result=True)

            yield deliver
