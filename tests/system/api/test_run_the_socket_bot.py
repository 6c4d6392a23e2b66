import os
import re
import subprocess
import sys

import httpx
import pytest

from tests.support import ROOT
from tests.support.servers import PASSWORD, PATIENCE, PLAIN_HTTP, Client, Server, eventually


@pytest.mark.slow
def test_the_example_gets_a_rating_although_the_server_is_killed_in_mid_hand(tmp_path):
    with Server(tmp_path, pace=0.02) as server:
        account = {"username": "example", "password": PASSWORD, "is_bot": True}
        login = httpx.post(f"{server.url}/api/v1/auth/register/", json=account, **PLAIN_HTTP).json()
        client, pipe = Client(server, login), subprocess.PIPE
        command = [sys.executable, ROOT / "examples" / "bot.py", server.url]
        environment = os.environ | {"DIZHU_TOKEN": login["token"]}
        with subprocess.Popen(command, env=environment, stdout=pipe, stderr=pipe, encoding="utf-8") as bot:
            try:
                table_id = re.search(r"/t/(\w+)/", bot.stdout.readline())[1]
                with client.socket(table_id) as socket:
                    eventually(lambda: '"moves":[{' in socket.recv(PATIENCE))
                    server.kill()
                server.start()
                output, errors = bot.communicate(timeout=PATIENCE)
            finally:
                bot.kill()

        assert bot.returncode == 0, errors
        assert "Reconnecting" in errors
        table, own = client.get(f"tables/{table_id}/"), client.get("ladder/")["own"]
        assert (table["status"], table["abandoned"], table["time_outs"], own["hands"]) == ("finished", False, 0, 3)
        assert output == f"Scored {table['totals'][table['seat']]}. Rating: {own['rating']}\n"
