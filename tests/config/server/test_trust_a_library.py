"""What we assume of Django, Daphne, Celery and select(), on real servers and sockets."""

import select
import selectors
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import psycopg
import pytest

from config.server.windows import BatchSelector
from tests.support import services
from tests.support.commands import succeeds
from tests.support.requirements import require
from tests.support.servers import PLAIN_HTTP, Server, eventually

POOL = 20
PAGE_THREADS = 6
TRY_EACH_CLIENT = """
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.core.cache import cache
from config.celery import app

for use in (
    lambda: cache.set("key", 1),
    lambda: get_channel_layer().group_send_now("group", {}),
    lambda: async_to_sync(get_channel_layer().group_send)("group", {}),
    lambda: app.connection_for_write().ensure_connection(max_retries=0).default_channel.client.ping(),
):
    try:
        use()
        print("connected")
    except Exception as error:
        print("refused" if "certificate verify failed" in str(error) else repr(error))
"""


class TlsRedis(services.Redis):
    """It has a self-signed certificate for localhost."""

    def prepare(self):
        command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -keyout key.pem"
        names = "-out cert.pem -subj /CN=localhost -addext subjectAltName=DNS:localhost"
        subprocess.run(f"{command} {names}".split(), cwd=self.folder, check=True, capture_output=True)

    def command(self):
        tls = f"--tls-port {self.port} --tls-cert-file cert.pem --tls-key-file key.pem --tls-auth-clients no"
        return ["redis-server", "--bind", "127.0.0.1", "--port", "0", "--save", "", *tls.split()]


@pytest.fixture(scope="module")
def web(tmp_path_factory):
    require(services.are_installed(), "PostgreSQL or Redis is not installed")
    with services.Postgres() as postgres, services.Redis() as redis:
        urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url()}
        with Server(tmp_path_factory.mktemp("pool"), **urls) as server:
            server.database_url = urls["DATABASE_URL"]
            yield server


@pytest.fixture
def guest(web):
    with httpx.Client(base_url=web.url, **PLAIN_HTTP) as browser:
        browser.get("/")
        browser.post("/play/classic/", data={"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
        yield browser


def every_connection_can_be_had(web):
    """Each request is held up in a query, so each needs a connection."""
    with psycopg.connect(web.database_url) as blocker, ThreadPoolExecutor(POOL) as threads:
        blocker.execute("LOCK TABLE accounts_user")
        answers = [threads.submit(httpx.get, f"{web.url}/players/1/", **PLAIN_HTTP) for _ in range(PAGE_THREADS)]
        eventually(lambda: waiting(blocker) >= PAGE_THREADS or any(answer.done() for answer in answers))
        blocker.rollback()
        return all(answer.result().status_code < 500 for answer in answers)


def waiting(database):
    return database.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone()[0]


@pytest.mark.slow
def test_no_error_page_keeps_a_pooled_connection(web, guest):
    errors = [
        (404, "GET", "/nothing/", {}),
        (404, "GET", "/players/999999/", {}),
        (403, "GET", "/moderation/reports/1/", {}),
        (403, "POST", "/play/classic/", {}),  # without its token
        (400, "POST", "/play/classic/", {"Content-Type": "multipart/form-data"}),
    ]
    with ThreadPoolExecutor(2 * POOL) as threads:
        for status, method, path, headers in errors:
            answers = [threads.submit(guest.request, method, path, headers=headers) for _ in range(2 * POOL)]
            assert {answer.result().status_code for answer in answers} == {status}, path
    with psycopg.connect(web.database_url, autocommit=True) as database:
        database.execute("ALTER TABLE django_session RENAME TO away")
        assert {guest.get(path).status_code for path in ("/", "/nothing/") * POOL} == {500}
        database.execute("ALTER TABLE away RENAME TO django_session")
    assert every_connection_can_be_had(web)


@pytest.mark.slow
def test_nor_does_a_request_that_outlives_its_client(web):
    post = f"POST /api/v1/auth/guest/ HTTP/1.1\r\nContent-Type: application/json\r\nIdempotency-Key: {'k' * 20}"
    with psycopg.connect(web.database_url) as blocker:
        blocker.execute("LOCK TABLE accounts_user")
        for count, head in enumerate(["GET /players/1/?SECRET HTTP/1.1", post], 1):
            with socket.create_connection(("127.0.0.1", web.port)) as client:
                client.sendall(f"{head}\r\nHost: 127.0.0.1\r\nContent-Length: 2\r\n\r\n{{}}".encode())
                eventually(lambda count=count: waiting(blocker) >= count)
    assert "SECRET" not in web.output
    assert every_connection_can_be_had(web)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("host", "is_trusted", "outcome"),
    [("localhost", True, "connected"), ("localhost", False, "refused"), ("127.0.0.1", True, "refused")],
    ids=["right", "unknown issuer", "another name"],
)
def test_every_redis_client_checks_the_certificate(tmp_path, host, is_trusted, outcome):
    require(shutil.which("redis-server") and shutil.which("openssl"), "Redis or openssl is not installed")
    with TlsRedis() as redis:
        variables = {"DATABASE_URL": "postgresql://127.0.0.1/unused", "REDIS_URL": f"rediss://{host}:{redis.port}/0"}
        if is_trusted:
            variables["SSL_CERT_FILE"] = str(redis.folder / "cert.pem")
        assert succeeds(tmp_path, "shell", "--no-imports", "--command", TRY_EACH_CLIENT, **variables) == [outcome] * 4


def test_the_selector_for_windows_watches_more_sockets_than_one_call_takes(monkeypatch):
    def as_on_windows(*arguments, real=select.select):
        assert max(map(len, arguments[:3])) <= 512
        return real(*arguments)

    monkeypatch.setattr(select, "select", as_on_windows)
    with ExitStack() as stack, BatchSelector() as selector:
        pairs = [[stack.enter_context(end) for end in socket.socketpair()] for _ in range(300)]
        for end in (end for pair in pairs for end in pair):
            selector.register(end, selectors.EVENT_READ)
        assert selector.select(0.01) == []
        for near, _far in pairs:
            near.send(b"!")
        assert {key.fileobj for key, _events in selector.select()} == {far for _near, far in pairs}
