import re
import subprocess
import sys

from tests.support import ROOT

EXAMPLE = ROOT / "examples" / "client.py"


def test_the_example_registers_as_a_bot_and_plays_a_hand_of_each_game(server):
    done = subprocess.run([sys.executable, EXAMPLE, server.url], capture_output=True, encoding="utf-8", timeout=300)

    assert done.returncode == 0, done.stderr
    played = re.findall(r"(\w+): scored (-?\d+) at \S+/t/(\w+)/", done.stdout)
    assert [game for game, _score, _table in played] == ["classic", "chuxiong"]
    spectator = server.register()
    for game, score, table_id in played:
        table = spectator.get(f"tables/{table_id}/")
        assert (table["status"], table["abandoned"], table["rules"]["game"]) == ("finished", False, game)
        assert (table["seats"][0]["is_bot"], table["seats"][0]["auto_play"]) == (True, False)
        assert spectator.get(f"tables/{table_id}/hands/")["results"][-1]["scores"][0] == int(score)
