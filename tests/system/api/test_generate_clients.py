"""What a client's author does first: generate a client from the schema that a real server sends, and use it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support import ROOT
from tests.support.requirements import require
from tests.support.servers import PATIENCE, PLAIN_HTTP

pytestmark = pytest.mark.slow

CLIENTS = Path(__file__).parent / "clients"
NODE_TOOLS = CLIENTS / "node_modules" / ".bin"


@pytest.fixture
def schema_file(server, tmp_path):
    file = tmp_path / "schema.json"
    file.write_bytes(httpx.get(f"{server.url}/api/v1/schema/", **PLAIN_HTTP).content)
    return file


def run(*command, cwd, **variables):
    """Everything that the command prints. It must succeed."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8", "timeout": PATIENCE}
    done = subprocess.run(command, cwd=cwd, env=os.environ | variables, **options)
    assert done.returncode == 0, done.stdout
    return done.stdout


def test_a_python_client_is_generated_without_a_warning_and_plays_a_hand_of_each_game(server, schema_file, tmp_path):
    (tmp_path / "config.json").write_text(json.dumps({"post_hooks": []}))  # they only format the code
    run(
        *(sys.executable, "-m", "openapi_python_client", "generate", "--fail-on-warning"),
        *("--path", schema_file, "--meta", "none", "--config", "config.json"),
        *("--custom-template-path", ROOT / "examples" / "open_enums"),
        cwd=tmp_path,
    )
    operations = [each for path in json.loads(schema_file.read_bytes())["paths"].values() for each in path.values()]
    assert len(list(tmp_path.glob("dizhu_client/api/*/[a-z]*.py"))) == len(operations)

    played = run(sys.executable, CLIENTS / "play.py", server.url, cwd=tmp_path, PYTHONPATH=str(tmp_path), no_proxy="*")

    tables = dict(line.split() for line in played.splitlines())
    assert list(tables) == ["classic", "chuxiong"]
    spectator = server.register()
    for table_id in tables.values():
        table = spectator.get(f"tables/{table_id}/")
        assert (table["status"], table["abandoned"], table["seats"][0]["auto_play"]) == ("finished", False, False)


def test_typescript_types_are_generated_without_a_warning_and_tell_the_unions_apart(schema_file, tmp_path):
    require((NODE_TOOLS / "openapi-typescript").exists(), "Run npm install")
    shutil.copy(CLIENTS / "use.ts", tmp_path)

    printed = run(NODE_TOOLS / "openapi-typescript", schema_file, "--output", "schema.ts", cwd=tmp_path, NO_COLOR="1")

    assert len(printed.splitlines()) == 2, printed  # its version, and the file that it wrote
    options = ("--noEmit", "--strict", "--noImplicitReturns", "--lib", "es2020", "--skipLibCheck")
    assert run(NODE_TOOLS / "tsc", *options, "use.ts", cwd=tmp_path) == ""
