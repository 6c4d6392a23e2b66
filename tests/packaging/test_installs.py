"""Installed as a user would, into an environment of its own, and run outside the checkout."""

import re
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import httpx
import pytest

from tests.requirements import require
from tests.servers import Server, play_to_the_end

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.slow


def run(*command):
    subprocess.run(command, check=True, capture_output=True)


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("dizhu-*.whl"))


def git_url(_folder):
    require((ROOT / ".git").exists(), "this is not a git checkout")
    return f"git+{ROOT.as_uri()}"


def test_the_wheel_holds_both_experts_weights_in_under_3_mb(tmp_path):
    with ZipFile(wheel(tmp_path)) as built:
        sizes = {file.filename: file.file_size for file in built.filelist if file.filename.endswith((".npy", ".npz"))}
    assert set(sizes) == {"engine/classic/bots/expert/weights.npz", "engine/chuxiong/bots/fast/policy.npy"}
    assert sum(sizes.values()) < 3_000_000


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_serves_its_pages_and_plays_a_hand(tmp_path, source):
    programs = tmp_path / "venv" / "bin"
    run(sys.executable, "-m", "venv", programs.parent)
    run(programs / "pip", "install", "--no-compile", "--constraint", ROOT / "constraints.txt", source(tmp_path))
    (tmp_path / "tables.py").write_text("raise SystemExit('a file in the working directory was imported')")

    with Server(tmp_path, command=[programs / "dizhu"]) as server:
        front_page = httpx.get(server.url).text
        assert "创建房间" in front_page
        for path in re.findall(r'(?:href|src)="(/static/[^"]+)"', front_page):
            assert httpx.get(server.url + path).status_code == 200
        player = server.register()
        table = player.post("tables/", rules={"game": "classic"}, hands=1, bots=2)["id"]
        player.post(f"tables/{table}/ready/")
        assert sum(play_to_the_end(table, player)["totals"]) == 0
        assert len(server.output.splitlines()) == 2, server.output
