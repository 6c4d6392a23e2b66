"""Throw-away PostgreSQL and Redis servers, on free loopback ports."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg
import redis

from tests.support.servers import migrate
from tests.support.templates import template


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def postgres_programs():
    """The folder that holds them, or None. Debian keeps them off the PATH."""
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)]
    return next((Path(program).parent for program in found if program), None)


def are_installed():
    return bool(postgres_programs() and shutil.which("redis-server"))


class _Service:
    """A context manager. After `stop`, `start` brings it back on the same port."""

    stop_signal = signal.SIGKILL
    user = None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="dizhu-service-"))
        self.prepare()
        self.port = free_port()  # at the last moment, since nothing holds it
        return self.start()

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def prepare(self):
        pass

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(self.command(), cwd=self.folder, user=self.user, stdout=log, stderr=log)
        for _ in range(1200):
            assert self.process.poll() is None, (self.folder / "log").read_text()
            try:
                self.ping()
            except (psycopg.OperationalError, redis.RedisError):
                time.sleep(0.05)
            else:
                return self
        self.stop()
        raise TimeoutError((self.folder / "log").read_text())

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()


class Postgres(_Service):
    stop_signal = signal.SIGQUIT  # its "immediate" stop: no checkpoint, so the next start recovers as from a crash
    user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # it refuses to run as root

    def __init__(self, *, fsync=False):
        self._fsync = fsync

    def url(self, database="postgres"):
        return f"postgresql://dizhu@127.0.0.1:{self.port}/{database}"

    def new_database(self, *, migrated=True):
        name = f"dizhu_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {'migrated' if migrated else 'template0'}")
        return self.url(name)

    def prepare(self):
        shutil.copytree(template("postgres", _make_postgres_data) / "data", self.folder / "data")
        if self.user:
            subprocess.run(["chown", "-R", self.user, self.folder], check=True)

    def command(self):
        options = ["-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-c", f"fsync={self._fsync}"]
        return [postgres_programs() / "postgres", "-D", "data", *options]

    def ping(self):
        psycopg.connect(self.url()).close()


class _NewPostgres(Postgres):
    stop_signal = signal.SIGINT  # a clean stop, so that the copies of its data start at once

    def prepare(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        options = ["--username=dizhu", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        initdb = [postgres_programs() / "initdb", *options, "data"]
        subprocess.run(initdb, cwd=self.folder, user=self.user, check=True, capture_output=True)


def _make_postgres_data(folder):
    with _NewPostgres() as postgres, Redis() as cache:
        with psycopg.connect(postgres.url(), autocommit=True) as connection:
            connection.execute("CREATE DATABASE migrated")
        migrate(folder, DATABASE_URL=postgres.url("migrated"), REDIS_URL=cache.url())
        postgres.stop()
        shutil.copytree(postgres.folder / "data", folder / "data")


class Redis(_Service):
    """It saves nothing, so a restart loses all its data."""

    def url(self, database=0):
        return f"redis://127.0.0.1:{self.port}/{database}"

    def command(self):
        return ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def ping(self):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", self.port)):
                raise redis.ConnectionError
