"""Installed as a user would, into an environment of its own, and run outside the checkout."""

import re
import subprocess
import sys
import venv
from zipfile import ZipFile

import httpx
import pytest

from accounts.site.help import PAGES
from tests.support import ROOT
from tests.support.requirements import lend_libraries, require
from tests.support.servers import PLAIN_HTTP, Server, play_to_the_end

pytestmark = pytest.mark.slow

# The folders that are shipped, each with the folder that holds it in a wheel.
SHIPPED = dict.fromkeys(("accounts", "config", "engine", "tables", "tournaments"), "") | {
    "docs": "config/",
    "templates": "config/",
}


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("dizhu-*.whl"))


@pytest.fixture
def git_url():
    require((ROOT / ".git").exists(), "this is not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.fixture(params=["wheel", "git_url"])
def installed(request, tmp_path):
    """The new environment borrows this one's libraries. The README's test installs those from nothing."""
    folder = tmp_path / "venv"
    venv.create(folder)
    source = request.getfixturevalue(request.param)
    run(sys.executable, "-m", "pip", "--python", folder, "install", "--no-compile", "--no-deps", source)
    lend_libraries(folder)
    return folder / "bin" / "dizhu"


def test_the_wheel_holds_both_experts_weights_in_under_3_mb(wheel):
    with ZipFile(wheel) as built:
        sizes = {file.filename: file.file_size for file in built.filelist if file.filename.endswith((".npy", ".npz"))}
    assert set(sizes) == {
        "engine/classic/bots/expert/weights.npz",
        "engine/classic/bots/expert/wild.npz",
        "engine/chuxiong/bots/fast/policy.npy",
    }
    assert sum(sizes.values()) < 3_000_000


def test_the_wheel_leaves_out_no_data_file(wheel):
    wanted = {
        parent + path.relative_to(ROOT).as_posix()
        for folder, parent in SHIPPED.items()
        for path in (ROOT / folder).rglob("[!.]*.*")
        if path.is_file() and path.suffix != ".py" and "__pycache__" not in path.parts
    }
    assert {"tables/puzzles/library.txt", "config/docs/zh/daily.md", "config/static/help/daily.webp"} <= wanted
    with ZipFile(wheel) as built:
        assert wanted - set(built.namelist()) == set()


def test_an_installed_copy_serves_its_pages_and_plays_a_puzzle_and_a_hand_of_each_game(tmp_path, installed):
    (tmp_path / "tables.py").write_text("raise SystemExit('a file in the working directory was imported')")

    with (
        Server(tmp_path, command=[installed], migrate=True, PYTHONPATH="") as server,
        httpx.Client(base_url=server.url, **PLAIN_HTTP) as visitor,
    ):
        welcome, front_page = server.output, visitor.get("/").text
        assert "创建房间" in front_page
        puzzle = visitor.get("/api/v1/puzzles/today/").json()["id"]
        paths = ["/", "/daily/", f"/puzzles/{puzzle}/", *(f"/help/{name}/" for name in PAGES)]
        pages = "".join(visitor.get(path).raise_for_status().text for path in paths)
        files = set(re.findall(r'="(/static/[^"#]+)', pages))
        assert any(path.endswith(".webp") for path in files)
        assert {visitor.get(path).status_code for path in files} == {200}
        assert "办俱乐部" in visitor.get("/help/").text
        player = server.register()
        assert player.post(f"puzzles/{puzzle}/play/", moves=[], want="solution")["status"] == "won"
        for game in ("classic", "chuxiong"):
            table = player.post("tables/against-bots/", rules={"game": game}, hands=1, clock=600)["id"]
            totals = play_to_the_end(table, player)["totals"]
            assert (any(totals), sum(totals)) == (True, 0)
        assert server.output == welcome
