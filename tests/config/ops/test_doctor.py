import socket
import sqlite3
from contextlib import closing

import pytest

from tests.support.clusters import Cluster
from tests.support.commands import complaint, dizhu, succeeds
from tests.support.servers import Server, eventually, play_to_the_end

PATIENT = ("doctor", "--wait", "120")
HASTY = ("doctor", "--wait", "0")
HTTPS = {"DIZHU_URL": "https://ddz.example.com", "DIZHU_TRUSTED_PROXIES": "127.0.0.1"}


def findings(home, arguments=HASTY, **variables):
    status, lines = dizhu(home, *arguments, **variables)
    assert status == 1
    assert "Traceback" not in "".join(lines)
    return lines


def names(lines, *beginnings):
    return len(lines) == len(beginnings) and all(map(str.startswith, lines, beginnings))


def edit(home, statement):
    with closing(sqlite3.connect(home / "dizhu.sqlite3")) as database, database:
        database.execute(statement)


def test_it_creates_nothing_where_there_is_no_site(tmp_path):
    assert names(findings(tmp_path / "home"), "The data folder", "There is no secret key", "There is no database")
    assert not list(tmp_path.iterdir())


def test_each_unsafe_setting_and_a_damaged_database_get_a_line(tmp_path):
    (tmp_path / "dizhu.sqlite3").write_text("not a database, " * 100)
    (tmp_path / "secret_key").write_text("hunter2")
    (tmp_path / "secret_key").chmod(0o644)
    lines = findings(tmp_path, DIZHU_DEBUG="1", DIZHU_URL=HTTPS["DIZHU_URL"], DIZHU_ALLOWED_HOSTS="*")
    settings = "DIZHU_DEBUG is on", "No proxy is trusted", "DIZHU_ALLOWED_HOSTS lets"
    assert names(lines, "The secret key is easy", "Other users may", *settings, "Cannot use the database"), lines
    assert "hunter2" not in "".join(lines)


def test_unreachable_services_are_named_without_their_passwords(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        place = f"dizhu:hunter2@127.0.0.1:{closed.getsockname()[1]}"
        lines = findings(tmp_path, DATABASE_URL=f"postgresql://{place}/dizhu", REDIS_URL=f"redis://{place}/0")
    assert names(lines, "There is no secret", "The site is not set up", "Cannot use the data", "Cannot use Redis"), (
        lines
    )
    assert "hunter2" not in "".join(lines)


def test_a_password_that_breaks_its_url_is_not_repeated(tmp_path):
    urls = {"DATABASE_URL": "postgresql://dizhu:hunter2/x@127.0.0.1/dizhu", "REDIS_URL": "redis://127.0.0.1"}
    line = complaint(tmp_path, "doctor", **urls)
    assert line.startswith("DATABASE_URL is malformed")
    assert "hunter2" not in line


@pytest.mark.slow
def test_a_schema_of_another_version_is_named(tmp_path):
    succeeds(tmp_path, "migrate", "accounts")
    assert findings(tmp_path)[-1].startswith("Migrations are pending")
    edit(tmp_path, "INSERT INTO django_migrations (app, name, applied) VALUES ('tables', '9999_next', '2099-01-01')")
    assert findings(tmp_path)[-1].startswith("The database is from a newer Dizhu (tables.9999_next)")


@pytest.mark.slow
def test_an_embedded_site_is_well_until_it_stops_and_its_rows_go_wrong(tmp_path):
    with Server(tmp_path, migrate=True) as server:
        player = server.register()
        played, stuck = (player.post("tables/", rules={"game": "classic"}, hands=1, bots=2)["id"] for _ in range(2))
        player.post(f"tables/{played}/ready/")
        play_to_the_end(played, player)
        assert succeeds(server.home, *PATIENT) == ["All is well."]
    edit(server.home, "UPDATE tables_ledgerentry SET amount = amount + 1 WHERE seat = 0")
    retried = "due_work = 'settle', due_at = '2999-01-01 00:00:00', waiting_since = '2020-01-01 00:00:00'"
    edit(server.home, f"UPDATE tables_table SET {retried} WHERE id = '{stuck}'")
    lines = findings(server.home)
    assert names(lines, "No web process", f"Work is over a minute overdue (table {stuck})", "The ledger does not"), (
        lines
    )


@pytest.mark.slow
def test_each_missing_process_of_an_idle_production_site_is_named(tmp_path):
    with Cluster(tmp_path, webs=1) as cluster:
        home, variables = cluster.beat.home, cluster.urls | HTTPS

        def comes_to_name(*beginnings):
            # On a busy machine, a process that is alive may miss one short look.
            eventually(lambda: names(findings(home, ["doctor"], **variables), *beginnings), 240)

        assert succeeds(home, *PATIENT, **variables) == ["All is well."]
        cluster.beat.kill()
        comes_to_name("No beat")
        cluster.worker.kill()
        cluster.webs[0].kill()
        workers = [f"No worker answers on the queue `{queue}`" for queue in ("tables", "bots", "coach")]
        comes_to_name("No web process", "No beat", *workers)
