"""With real processes: any web process must show the figures that all the others report."""

from math import isfinite

import httpx
import pytest

from tests.config.admin.dashboard.scraping import samples
from tests.support.clusters import Cluster
from tests.support.servers import eventually, play_to_the_end

pytestmark = pytest.mark.slow

AGES = ["sweeper_beat_age_seconds", *(f"worker_beat_age_seconds {queue}" for queue in ("tables", "bots", "coach"))]
PRINT_TOKEN = ("shell", "-v0", "-c", "from config.ops.metrics import prometheus; print(prometheus.token())")


def watcher(server):
    headers = {"Authorization": f"Bearer {server.run(*PRINT_TOKEN).strip()}"}
    return lambda: samples(httpx.get(f"{server.url}/metrics", headers=headers, timeout=60))


def play_and_see(server, look):
    player = server.register()
    table_id = player.post("tables/", rules={"game": "classic"}, hands=1, bots=2)["id"]
    player.post(f"tables/{table_id}/ready/")
    play_to_the_end(table_id, player)
    expected = {"people_online": 1, "ledger_balances": 1, "unsettled_hands": 0}
    eventually(lambda: (seen := look()).items() >= expected.items() and all(isfinite(seen[age]) for age in AGES))
    eventually(lambda: look()["bot_turn_seconds longest"] > 0)
    seen = look()
    assert seen["hands 0"] + seen["hands 1"] == 1


def test_one_web_process_reports_on_all_the_others(tmp_path):
    with Cluster(tmp_path) as cluster:
        look = watcher(cluster.webs[1])
        play_and_see(cluster.webs[0], look)
        cluster.worker.kill()
        eventually(lambda: (seen := look())["queue_depth coach"] > 0 and seen["worker_beat_age_seconds coach"] > 5)
        cluster.beat.kill()
        cluster.redis.stop()
        eventually(lambda: not isfinite(look()["queue_depth bots"]))
