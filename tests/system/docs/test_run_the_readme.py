"""The README's commands, read from it and run in its order, in a copy of the checkout with no environment yet."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import httpx
import pytest

from tests.support.requirements import lend_libraries, require
from tests.support.servers import environment, eventually
from tests.system.docs.pages import READMES, ROOT, commands, prose

ENGLISH, CHINESE = READMES


def test_both_readmes_give_the_same_commands_and_none_outside_a_block():
    assert commands(ENGLISH) == commands(CHINESE)
    assert commands(ENGLISH)[:2] == ["make run", "make test"]
    for readme in READMES:
        assert re.findall(r"`(?:make|dizhu|pip|python|\S+[/\\]\w+) [^`]*`", prose(readme)) == []


@pytest.fixture
def checkout(tmp_path):
    require((ROOT / ".git").exists() and shutil.which("make"), "this needs a git checkout, and make")
    listed = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listed, cwd=ROOT, encoding="utf-8").split("\0"):
        if (ROOT / name).is_file():
            (tmp_path / "dizhu" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, tmp_path / "dizhu" / name)
    return tmp_path / "dizhu"


def as_run_here(command):
    """With this system's paths and this Python. A server takes a free port, and the tests are only collected."""
    words = shlex.split(command.replace(".venv\\Scripts\\", ".venv/bin/"))
    if words[:2] == ["make", "run"]:
        options = [word.removeprefix("ARGS=") for word in words[2:]]
        return ["make", "run", f"ARGS={' '.join(options)} --port 0"]
    if words[1:2] == ["serve"]:
        return [*words, "--port", "0"]
    return [sys.executable, *words[1:]] if words[0] == "python" else words


@contextmanager
def running(words, checkout):
    """Gives the process, and a way to read what it has printed."""
    log = checkout.parent / "output.txt"
    ours = {"PYTHON": sys.executable, "PYTEST_ADDOPTS": "--collect-only tests/system/docs", "MAKEFLAGS": "", "ARGS": ""}
    variables = environment(checkout.parent / "home", PIP_COMPILE="false", **ours)
    with log.open("w") as out:
        process = subprocess.Popen(words, cwd=checkout, env=variables, stdout=out, stderr=out, start_new_session=True)
    try:
        yield process, lambda: log.read_text("utf-8", errors="replace")
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)  # make, and the server that it started
        process.wait()


def assert_serves(process, output):
    ready = eventually(lambda: re.search(r"is ready.*:(\d+)/", output()) or process.poll() is not None, 900)
    assert process.poll() is None, output()
    assert "创建房间" in httpx.get(f"http://127.0.0.1:{ready[1]}/", timeout=60).text
    eventually(lambda: "/admin/setup/" in output())


def lend_test_tools(venv):
    """They take half a minute to install. pytest is installed anyway, so that the environment gets its command."""
    if not (venv / "bin" / "pytest").exists():
        pip = [venv / "bin" / "pip", "install", "--quiet", "--constraint", ROOT / "constraints.txt"]
        subprocess.run([*pip, "--no-compile", "--no-deps", "pytest"], check=True)
        lend_libraries(venv)


@pytest.mark.slow
def test_each_command_in_the_readme_does_what_it_says(checkout):
    for command in commands(ENGLISH):
        words = as_run_here(command)
        with running(words, checkout) as (process, output):
            if "--port" in " ".join(words):
                assert_serves(process, output)
                lend_test_tools(checkout / ".venv")  # only now, because serving must need none of them
                continue
            assert process.wait(900) == 0, f"{command}\n{output()}"
            if re.match(r"make test|\S+pytest", command):
                assert re.search(r"\d+ tests collected", output()), output()
            if command.endswith(" demo"):
                assert "/tournaments/" in output()
