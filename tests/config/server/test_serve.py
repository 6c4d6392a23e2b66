import re
import signal
import socket
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import psutil
import pytest

from config.server import address
from tests.support import ROOT
from tests.support.servers import DIZHU, PATIENCE, PLAIN_HTTP, Server, environment, eventually, play_to_the_end
from tests.support.services import free_port


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("serve"), migrate=True) as running:
        yield running


def complaint(home, *arguments):
    """The one-line error with which `serve` exits."""
    done = subprocess.run(
        [*DIZHU, "serve", *arguments], env=environment(home), capture_output=True, text=True, timeout=PATIENCE
    )
    assert done.returncode == 1
    [line] = (done.stdout + done.stderr).splitlines()
    return line


def test_it_is_healthy_once_it_has_printed_its_address(server):
    assert httpx.get(f"{server.url}/healthz", **PLAIN_HTTP).status_code == 200
    assert len(server.output.splitlines()) == 3


def test_a_bot_multiplies_its_matrices_in_one_thread(server):
    player = server.register()
    table_id = player.post("tables/against-bots/", rules={"game": "classic"})["id"]
    player.post(f"tables/{table_id}/auto-play/", on=True)
    children = eventually(psutil.Process(server.process.pid).children)
    eventually(lambda: all(child.environ().get("OPENBLAS_NUM_THREADS") == "1" for child in children))


def test_it_makes_a_secret_key_that_only_its_owner_can_read(server):
    key = server.home / "secret_key"
    assert len(key.read_text()) >= 50
    assert key.stat().st_mode & 0o077 == 0


def test_it_serves_its_static_files_with_debug_off(server):
    stylesheet = re.search(r'href="(/static/[^"]+\.css)"', httpx.get(server.url, **PLAIN_HTTP).text)[1]
    assert httpx.get(server.url + stylesheet, **PLAIN_HTTP).headers["content-type"].startswith("text/css")
    assert "URLconf" not in httpx.get(f"{server.url}/nothing/", **PLAIN_HTTP).text


def test_a_phone_can_post_over_plain_http_to_a_lan_address(server):
    with httpx.Client(base_url=server.url, headers={"Host": "192.168.1.5:8000"}, **PLAIN_HTTP) as phone:
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)"', phone.get("/").text)[1]
        form, origin = {"csrfmiddlewaretoken": token}, {"Origin": "http://192.168.1.5:8000"}
        assert phone.get(phone.post("/play/classic/", data=form, headers=origin).headers["location"]).is_success


def test_a_taken_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"port {port}" in complaint(tmp_path, "--port", port)


@pytest.mark.slow
def test_so_does_a_port_that_is_taken_while_the_server_migrates(tmp_path):
    port = free_port()
    with ThreadPoolExecutor() as thread, closing(sqlite3.connect(tmp_path / "dizhu.sqlite3")) as database:
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("BEGIN EXCLUSIVE")
        line = thread.submit(complaint, tmp_path, "--port", str(port))
        eventually((tmp_path / "secret_key").exists)
        with socket.create_server(("127.0.0.1", port)):
            database.rollback()
            assert f"port {port} (Address already in use)" in line.result()


def test_an_unwritable_data_folder_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert str(tmp_path / "file" / "home") in complaint(tmp_path / "file" / "home", "--port", "0")


def test_a_damaged_database_gets_one_line(tmp_path):
    (tmp_path / "dizhu.sqlite3").write_text("not a database, " * 100)
    assert "Cannot use the database" in complaint(tmp_path, "--port", "0")


def test_a_second_server_on_the_same_data_gets_one_line(server):
    assert "already serving" in complaint(server.home, "--port", "0")


@pytest.mark.slow
@pytest.mark.parametrize("arguments", [["serve"], ["runserver", "--noreload"]], ids=["serve", "runserver"])
def test_it_runs_the_bots_and_stops_cleanly(tmp_path, arguments):
    with Server(tmp_path, arguments=arguments) as server:
        player = server.register()
        table = player.post("tables/", rules={"game": "classic", "mode": "speed"}, hands=1, bots=2)["id"]
        player.post(f"tables/{table}/ready/")
        play_to_the_end(table, player)
        with player.socket(table):
            server.process.send_signal(signal.SIGTERM)
            assert server.process.wait(PATIENCE) == 0
        assert len(server.output.splitlines()) == 3, server.output


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_listening_everywhere_prints_the_lan_address_and_its_qr_code(monkeypatch, encoding):
    monkeypatch.setattr(address, "_CONTAINER_MARKS", ())
    addresses = address.lan_addresses()
    if not addresses:
        assert "no network" in address.welcome("0.0.0.0", 8000, encoding)
        return
    welcome = address.welcome("0.0.0.0", 8000, encoding).encode(encoding).decode()
    assert f"http://{addresses[0]}:8000/" in welcome
    assert len(welcome.splitlines()) > 12


def test_a_container_prints_no_address_of_its_own_but_does_print_the_public_one(monkeypatch):
    monkeypatch.setattr(address, "_CONTAINER_MARKS", [__file__])
    monkeypatch.setattr(address, "lan_addresses", lambda: ["172.17.0.2"])
    unknown, known = (address.welcome("0.0.0.0", 8000, "utf-8", origin) for origin in (None, "http://10.0.0.5:81"))

    assert "172.17.0.2" not in unknown + known
    assert "DIZHU_URL" in unknown
    assert "http://10.0.0.5:81/" in known
    assert len(known.splitlines()) > 12


@pytest.mark.slow
def test_the_check_that_systemds_worker_waits_on_passes_only_once_the_database_is_migrated(server, tmp_path):
    for unit in ("dizhu-worker.service", "dizhu-beat.service"):
        assert "until /opt/dizhu/bin/dizhu migrate --check;" in (ROOT / "config/deploy" / unit).read_text()
    for home, status in [(tmp_path, 1), (server.home, 0)]:
        assert subprocess.run([*DIZHU, "migrate", "--check"], env=environment(home)).returncode == status
