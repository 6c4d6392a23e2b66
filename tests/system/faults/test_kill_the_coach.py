import pytest

from tests.support.servers import eventually, play_to_the_end

pytestmark = pytest.mark.slow

SECONDS_TO_COMPILE = 900


def test_a_review_asked_of_a_worker_that_is_killed_is_made_by_the_next(cluster):
    player = cluster.webs[0].register()
    table_id = player.post("tables/against-bots/", rules={"game": "classic"}, hands=1, clock=600)["id"]
    route = f"tables/{table_id}/hands/{play_to_the_end(table_id, player)['deal_number']}/review/"
    assert player.post(route)["status"] == "queued"
    cluster.worker.kill()
    cluster.worker.start()
    eventually(lambda: player.get(route)["status"] != "queued", SECONDS_TO_COMPILE)
    assert player.get(route)["status"] == "done"
