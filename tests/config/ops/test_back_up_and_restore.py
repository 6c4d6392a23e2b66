import gzip
import json
import lzma
import sqlite3
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import httpx
import psycopg
import pytest

from tests.support import ROOT, services
from tests.support.clusters import Cluster
from tests.support.commands import complaint, succeeds
from tests.support.requirements import require
from tests.support.servers import PASSWORD, Process, Server, eventually, play_to_the_end
from tests.tournaments.cards.conftest import by_user

pytestmark = pytest.mark.slow

FIXTURES = ROOT / "tests" / "fixtures"


def open_table(player, hands=1):
    table = player.post("tables/", rules={"game": "classic", "mode": "speed"}, hands=hands, bots=2, clock=600)["id"]
    player.post(f"tables/{table}/ready/")
    return table


def start_real_card_event(organiser, club):
    """Three teams, and a couple kept apart. One table is scored, and the other waits for a table-mate to confirm."""
    roster = "姓名,队伍\n张伟,红队\n王芳,红队\n李娜,蓝队\n刘洋,蓝队\n陈静,绿队\n赵磊,绿队"
    rows = organiser.post(f"clubs/{club}/roster/import/", text=roster)["rows"]
    plan = {"venue": "cards", "rules": {"game": "classic"}, "starts_at": (datetime.now(UTC) + timedelta(1)).isoformat()}
    event = f"tournaments/{organiser.post('tournaments/', club=club, name='职工赛', **plan)['id']}/"
    organiser.post(f"{event}teams/roster/")
    organiser.post(f"{event}apart/", users=[rows[0]["user"], rows[2]["user"]])
    organiser.post(f"{event}start/")
    scored, waiting = organiser.get(f"{event}sheets/")["results"]
    organiser.post(f"{event}results/", table=scored["id"], scores=by_user(scored, 4, -2, -2))
    hand_in(organiser, waiting, 0)
    return SimpleNamespace(url=event, waiting=waiting, teams=organiser.get(event)["team_standings"])


def hand_in(client, sheet, seat):
    entry = {"phone": str(seat) * 16, "user": sheet["players"][seat]["id"], "scores": by_user(sheet, 2, -1, -1)}
    return client.post(f"sheets/{sheet['key']}/", **entry)["state"]


def populate(server):
    """A member with a club, its event, a finished table, a hand in play and a browser that is logged in."""
    player = server.register("张三")
    event = start_real_card_event(player, player.post("clubs/", name="周五牌友会")["id"])
    finished = open_table(player)
    play_to_the_end(finished, player)
    in_play = open_table(player)
    eventually(lambda: player.take_turn(in_play))
    with httpx.Client(base_url=server.url, timeout=60) as browser:
        browser.get("/accounts/login/")
        form = {"username": "张三", "password": PASSWORD, "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        browser.post("/accounts/login/", data=form)
    records = player.get(f"tables/{finished}/hands/")
    return SimpleNamespace(
        player=player,
        finished=finished,
        records=records,
        in_play=in_play,
        event=event,
        session=browser.cookies["sessionid"],
    )


def back_up_during_play(server, backup, **urls):
    player = server.register()
    table = open_table(player, hands=100)
    with ThreadPoolExecutor() as thread:
        backing_up = thread.submit(succeeds, server.home, "backup", backup, **urls)
        while not backing_up.done():
            player.take_turn(table)
    backing_up.result()


def assert_life_goes_on(server, before):
    api, player = f"{server.url}/api/v1/", before.player
    player.http.base_url = api
    assert httpx.post(f"{api}auth/login/", json={"username": "张三", "password": PASSWORD}, timeout=60).is_success
    assert httpx.get(f"{api}me/", cookies={"sessionid": before.session}, timeout=60).json()["id"] == player.user["id"]
    assert player.get(f"tables/{before.finished}/hands/") == before.records
    assert sum(play_to_the_end(before.in_play, player)["totals"]) == 0
    assert player.get(before.event.url)["team_standings"] == before.event.teams
    assert hand_in(player, before.event.waiting, 1) == "done"  # with the key on its printed sheet
    assert int(server.register().user["id"]) > int(player.user["id"])


def parts_of(backup):
    return [json.loads(line) for line in gzip.decompress(backup.read_bytes()).splitlines()]


def rows_of(backup):
    rows = {}
    for part in parts_of(backup)[1:-1]:
        rows.setdefault(part["model"], []).extend(dict(zip(part["fields"], row, strict=True)) for row in part["values"])
    return {model: sorted(found, key=lambda row: json.dumps(row, sort_keys=True)) for model, found in rows.items()}


def assert_holds_exactly(home, backup, **urls):
    succeeds(home, "backup", home / "again", **urls)
    assert rows_of(home / "again") == rows_of(backup)


def rewritten(backup, path, change):
    parts = parts_of(backup)
    change(parts)
    path.write_bytes(gzip.compress("".join(json.dumps(part) + "\n" for part in parts).encode()))
    return path


def lose_the_users(parts):
    users = next(part for part in parts if part.get("model") == "accounts.user")
    parts[-1]["row_count"] -= len(users["values"])
    parts.remove(users)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A site on SQLite, backed up while somebody played, and since killed."""
    folder = tmp_path_factory.mktemp("original")
    with Server(folder) as server:
        site = populate(server)
        site.home, site.backup = server.home, folder / "site.backup"
        back_up_during_play(server, site.backup)
    return site


def test_a_backup_leaves_out_stored_answers(original):
    with closing(sqlite3.connect(original.home / "dizhu.sqlite3")) as database:
        assert database.execute("SELECT count(*) FROM site_storedanswer").fetchone() > (0,)
    assert "site.storedanswer" not in rows_of(original.backup)


def test_a_backup_is_private_and_leaves_no_draft(original):
    assert original.backup.stat().st_mode & 0o077 == 0
    assert not list(original.backup.parent.glob(".*"))


def test_a_backup_does_not_wait_for_a_writer_or_see_its_work(original, tmp_path):
    with closing(sqlite3.connect(original.home / "dizhu.sqlite3")) as writer:
        writer.execute("UPDATE clubs_club SET name = 'not committed'")
        succeeds(original.home, "backup", tmp_path / "backup")
    assert [club["name"] for club in rows_of(tmp_path / "backup")["clubs.club"]] == ["周五牌友会"]


def test_from_sqlite_to_sqlite(original, tmp_path):
    home = tmp_path / "home"
    assert len(succeeds(home, "restore", original.backup)) == 1
    assert_holds_exactly(home, original.backup)
    tokens = "SELECT created, expiry FROM knox_authtoken ORDER BY digest"
    with (
        closing(sqlite3.connect(original.home / "dizhu.sqlite3")) as old,
        closing(sqlite3.connect(home / "dizhu.sqlite3")) as new,
    ):
        assert new.execute(tokens).fetchall() == old.execute(tokens).fetchall()  # to the microsecond
    with Server(tmp_path) as server:
        assert_life_goes_on(server, original)
        assert "Stop it first" in complaint(home, "restore", original.backup, "--replace")
    assert "add --replace" in complaint(home, "restore", original.backup)
    succeeds(home, "restore", original.backup, "--replace")
    assert_holds_exactly(home, original.backup)


def test_a_site_that_has_only_been_started_needs_no_replace(original, tmp_path):
    with Server(tmp_path, migrate=True) as server:
        httpx.get(server.url, timeout=60)
    succeeds(server.home, "restore", original.backup)
    assert_holds_exactly(server.home, original.backup)


def test_from_sqlite_to_postgresql(original, tmp_path):
    require(services.are_installed(), "PostgreSQL or Redis is not installed")
    with services.Postgres() as postgres, services.Redis() as redis:
        home, urls = (
            tmp_path / "home",
            {"DATABASE_URL": postgres.new_database(migrated=False), "REDIS_URL": redis.url()},
        )
        succeeds(home, "restore", original.backup, **urls)
        broken = rewritten(original.backup, tmp_path / "broken", lose_the_users)
        assert "do not fit" in complaint(home, "restore", broken, "--replace", **urls)
        assert_holds_exactly(home, original.backup, **urls)
        with (
            Server(tmp_path, **urls) as server,
            Process(tmp_path, name="worker", arguments=["worker"], **urls),
            Process(tmp_path, name="beat", arguments=["beat"], **urls),
        ):
            assert_life_goes_on(server, original)


def test_from_postgresql_to_postgresql(tmp_path):
    with Cluster(tmp_path, webs=1) as cluster:
        server, urls, backup = cluster.webs[0], cluster.urls, tmp_path / "site.backup"
        before = populate(server)
        back_up_during_play(server, backup, **urls)
        play_to_the_end(before.in_play, before.player)
        assert "is in use" in complaint(server.home, "restore", backup, "--replace", **urls)
        for process in cluster.processes:
            process.kill()
        with psycopg.connect(urls["DATABASE_URL"]) as database:
            database.execute("CREATE TABLE somebody_elses AS SELECT 7 AS kept")
        assert "add --replace" in complaint(server.home, "restore", backup, **urls)
        succeeds(server.home, "restore", backup, "--replace", **urls)
        assert_holds_exactly(server.home, backup, **urls)
        with psycopg.connect(urls["DATABASE_URL"]) as database:
            assert database.execute("SELECT kept FROM somebody_elses").fetchall() == [(7,)]
        for process in cluster.processes:
            process.start()
        assert_life_goes_on(server, before)


def next_group_id(home, **urls):
    """The id of a new row, which is deleted again at once."""
    script = """from django.contrib.auth.models import Group
print(Group.objects.create().pk)
Group.objects.all()._raw_delete("default")"""
    return int(succeeds(home, "shell", "--no-imports", "--command", script, **urls)[0])


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_restore_never_gives_out_the_id_of_a_deleted_row(original, tmp_path, database):
    with ExitStack() as stack:
        urls = {}
        if database == "postgresql":
            require(services.are_installed(), "PostgreSQL or Redis is not installed")
            urls = {
                "DATABASE_URL": stack.enter_context(services.Postgres()).new_database(migrated=False),
                "REDIS_URL": "redis://-",
            }
        deleted = rewritten(original.backup, tmp_path / "a", lambda parts: parts[0]["last_ids"].update(auth_group=40))
        succeeds(tmp_path, "restore", deleted, **urls)
        assert next_group_id(tmp_path, **urls) == 41

        succeeds(tmp_path, "backup", tmp_path / "b", **urls)
        assert parts_of(tmp_path / "b")[0]["last_ids"]["auth_group"] == 41

        succeeds(tmp_path, "restore", deleted, "--replace", **urls)
        assert next_group_id(tmp_path, **urls) == 42

        succeeds(tmp_path, "restore", FIXTURES / "site-0.1.0.backup", "--replace", **urls)  # which has no sequences
        assert next_group_id(tmp_path, **urls) == 1_000_001


def test_nor_does_a_migration_that_rebuilds_a_table(tmp_path):
    succeeds(tmp_path, "migrate", "auth", "0009")
    assert next_group_id(tmp_path) == 1
    succeeds(tmp_path, "migrate", "auth", "0010")
    assert next_group_id(tmp_path) == 2


def test_a_database_with_the_tables_of_allauth_is_backed_up_and_then_loses_them(tmp_path):
    (tmp_path / "dizhu.sqlite3").write_bytes(lzma.decompress((FIXTURES / "site-0.1.0.sqlite3.xz").read_bytes()))
    succeeds(tmp_path, "backup", tmp_path / "backup", DIZHU_SECRET_KEY="the key")
    succeeds(tmp_path, "migrate")
    with closing(sqlite3.connect(tmp_path / "dizhu.sqlite3")) as database:
        assert not database.execute("SELECT name FROM sqlite_master WHERE name LIKE 'account_email%'").fetchall()


def flip_a_bit(data):
    """Change the first byte, from the middle on, that makes a difference. Some changes unpack to the same data."""
    for place in range(len(data) // 2, len(data)):
        flipped = data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :]
        try:
            gzip.decompress(flipped)
        except (OSError, EOFError, zlib.error):
            return flipped
    raise AssertionError("no flip matters")


@pytest.mark.parametrize("damage", [lambda data: data[:-4], flip_a_bit, lambda _: b""], ids=["cut", "bit", "empty"])
def test_a_damaged_file_gets_one_line_and_changes_nothing(original, tmp_path, damage):
    (tmp_path / "damaged").write_bytes(damage(original.backup.read_bytes()))
    assert "is damaged" in complaint(tmp_path / "home", "restore", tmp_path / "damaged")
    assert not list((tmp_path / "home").iterdir())


def test_rows_that_do_not_fit_leave_the_old_site_as_it_was(original, tmp_path):
    old = {"dizhu.sqlite3": "a damaged database, " * 100, "secret_key": "the old key"}
    for name, text in old.items():
        (tmp_path / name).write_text(text)
    broken = rewritten(original.backup, tmp_path / "broken", lose_the_users)
    assert "do not fit" in complaint(tmp_path, "restore", broken, "--replace")
    assert {name: (tmp_path / name).read_text() for name in old} == old
    assert not list(tmp_path.glob(".*"))
    [_, warning] = succeeds(tmp_path, "restore", original.backup, "--replace", DIZHU_SECRET_KEY="another")
    assert warning.startswith("DIZHU_SECRET_KEY is not the backup's key")


@pytest.mark.parametrize(
    "header", [{"format": 999}, {"migrations": [["tables", "9999_next"]]}], ids=["format", "schema"]
)
def test_a_backup_from_a_newer_version_is_refused(original, tmp_path, header):
    newer = rewritten(original.backup, tmp_path / "newer", lambda parts: parts[0].update(header))
    assert "made by a newer Dizhu" in complaint(tmp_path / "home", "restore", newer)


def test_a_backup_of_an_older_schema_is_restored_and_migrated(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    succeeds(old, "migrate", "tables", "0001")
    (old / "secret_key").write_text("the old key")
    with closing(sqlite3.connect(old / "dizhu.sqlite3")) as database, database:
        database.execute("INSERT INTO auth_group (name) VALUES ('裁判')")
    succeeds(old, "backup", tmp_path / "backup")
    assert ["tables", "0002_pulse"] not in parts_of(tmp_path / "backup")[0]["migrations"]
    succeeds(new, "restore", tmp_path / "backup")
    succeeds(new, "migrate", "--check")
    with closing(sqlite3.connect(new / "dizhu.sqlite3")) as database:
        assert database.execute("SELECT name FROM auth_group").fetchall() == [("裁判",)]


def test_a_backup_takes_the_place_only_of_another_backup(original, tmp_path):
    assert "is not a Dizhu backup" in complaint(original.home, "backup", original.home / "dizhu.sqlite3")
    (tmp_path / "nightly").write_bytes(original.backup.read_bytes())
    succeeds(original.home, "backup", tmp_path / "nightly")
    assert parts_of(tmp_path / "nightly")[0]["made_at"] > parts_of(original.backup)[0]["made_at"]


def test_a_missing_site_folder_or_file_gets_one_line(original, tmp_path):
    assert "There is no site" in complaint(tmp_path, "backup", tmp_path / "backup")
    assert "Cannot read or write" in complaint(original.home, "backup", tmp_path / "nowhere" / "backup")
    assert "Cannot read" in complaint(tmp_path, "restore", tmp_path / "backup")
    assert not list(tmp_path.iterdir())
