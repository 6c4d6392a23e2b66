"""A real `dizhu serve` on a free loopback port, and a client that uses its API as a phone would."""

import os
import re
import secrets
import shutil
import subprocess
import sys
import time
from http import HTTPStatus

import httpx
from websockets.sync.client import connect

from tests.support import ROOT
from tests.support.templates import template

DIZHU = [sys.executable, str(ROOT / "manage.py")]
PASSWORD = "three kings and a pair"
PATIENCE = 300  # seconds; it only ends a test that would hang, however busy the machine
# There is no TLS to verify, and loading the certificates would cost a client more than its requests.
PLAIN_HTTP = {"timeout": PATIENCE, "verify": False, "trust_env": False}


def eventually(check, seconds=PATIENCE):
    """Polls until `check` returns something true."""
    give_up, pause = time.monotonic() + seconds, 0.01
    while not (result := check()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(pause)
        pause = min(1.2 * pause, 0.1)  # or asking would take the cores from what is being waited for
    return result


def environment(home, **extra):
    ours = ("DIZHU_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
    inherited = {key: value for key, value in os.environ.items() if not key.startswith(ours)}
    return inherited | {"DIZHU_HOME": str(home), "PYTHONUTF8": "1"} | extra


def migrate(home, **urls):
    subprocess.run([*DIZHU, "migrate", "--skip-checks", "--verbosity=0"], env=environment(home, **urls), check=True)


def copy_migrated_sqlite(path):
    shutil.copy(template("sqlite", migrate) / "dizhu.sqlite3", path)


class Process:
    """A long-running `dizhu` command, as a context manager. After `kill`, `start` brings it back on the same data."""

    def __init__(self, folder, *, arguments, name="server", pace=0, command=DIZHU, **variables):
        self.home, self._log = folder / "home", folder / f"{name}.log"
        self._command = [*command, *arguments]
        self._environment = environment(self.home, DIZHU_PACE=str(pace), **variables)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    @property
    def output(self):
        return self._log.read_text("utf-8", errors="replace") if self._log.exists() else ""

    def start(self):
        self.launch()
        self.await_ready()
        return self

    def launch(self, *arguments):
        self._earlier_output = len(self.output)
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [*self._command, *arguments], env=self._environment, cwd=self._log.parent, stdout=log, stderr=log
            )

    def await_ready(self):
        def announcement():
            assert self.process.poll() is None, self.output
            return re.search(r"is ready.*\n", self.output[self._earlier_output :])

        try:
            return eventually(announcement)[0]
        except BaseException:
            self.kill()
            raise

    def kill(self):
        self.process.kill()
        self.process.wait()

    def run(self, *arguments):
        """Another `dizhu` command on this process's data."""
        done = subprocess.run([*DIZHU, *arguments], env=self._environment, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout


class Server(Process):
    """It keeps its port across restarts. A new one is handed an empty database, unless it is to `migrate` its own."""

    def __init__(self, folder, *, arguments=("serve",), migrate=False, **options):
        super().__init__(folder, arguments=arguments, **options)
        self.port, self._makes_its_database = 0, migrate or "DATABASE_URL" in options

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def launch(self):
        if not (self._makes_its_database or self.home.exists()):
            self.home.mkdir(mode=0o700)
            copy_migrated_sqlite(self.home / "dizhu.sqlite3")
        super().launch("--port", str(self.port))

    def await_ready(self):
        self.port = int(re.search(r":(\d+)/", super().await_ready())[1])

    def register(self, name=None):
        body = {"username": name or f"玩家{secrets.token_hex(4)}", "password": PASSWORD}
        response = httpx.post(f"{self.url}/api/v1/auth/register/", json=body, **PLAIN_HTTP)
        assert response.is_success, response.text
        return Client(self, response.json())


class Client:
    def __init__(self, server, login):
        self.user = login["user"]
        self._port = server.port
        self._headers = {"Authorization": f"Bearer {login['token']}"}
        # Without keep-alive, a client outlives its server's restart.
        self.http = httpx.Client(
            base_url=f"{server.url}/api/v1/", headers=self._headers | {"Connection": "close"}, **PLAIN_HTTP
        )

    def get(self, path):
        return self._ask("GET", path)

    def post(self, path, **body):
        return self._ask("POST", path, json=body)

    def socket(self, table_id, **headers):
        url = f"ws://127.0.0.1:{self._port}/ws/v1/tables/{table_id}/"
        return connect(url, additional_headers=self._headers | headers, open_timeout=PATIENCE)

    def own_socket(self):
        return connect(
            f"ws://127.0.0.1:{self._port}/ws/v1/me/", additional_headers=self._headers, open_timeout=PATIENCE
        )

    def take_turn(self, table_id):
        """Plays the first hint if it is this client's turn, and returns the request that it sent."""
        snapshot = self.get(f"tables/{table_id}/")
        if not snapshot["view"] or snapshot["seat"] not in snapshot["view"]["turn"]:
            return None
        action = self.get(f"tables/{table_id}/hints/")["actions"][0]
        request = {"id": secrets.token_hex(8), "turn_id": snapshot["turn_id"], "action": action}
        self.post(f"tables/{table_id}/actions/", **request)
        return request

    def _ask(self, method, path, **content):
        """On a fast machine a test's loop can pass the limit on requests, and then waits as any client must."""
        response = self.http.request(method, path, **content)
        if response.status_code == HTTPStatus.TOO_MANY_REQUESTS and response.json()["code"] == "throttled":
            time.sleep(int(response.headers["Retry-After"]))
            response = self.http.request(method, path, **content)
        assert response.is_success, response.text
        return response.json()


def play_to_the_end(table_id, *clients):
    def finished():
        while any([client.take_turn(table_id) for client in clients]):  # noqa: C419 - each gets its chance
            pass
        snapshot = clients[0].get(f"tables/{table_id}/")
        return snapshot if snapshot["status"] == "finished" else None

    return eventually(finished)
