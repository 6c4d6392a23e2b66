"""Two web processes and a worker, all matching from one queue."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.support.servers import eventually

pytestmark = pytest.mark.slow


def ask(web, client, route="match/"):
    headers = {"Authorization": client.http.headers["Authorization"]}
    response = httpx.post(f"{web.url}/api/v1/{route}", json={"game": "classic"}, headers=headers, timeout=120)
    assert response.status_code == 200, response.text
    return response.json()


def seats_of(cluster, client):
    return [table for (table,) in cluster.sql("SELECT table_id FROM tables_seat WHERE user_id = ?", client.user["id"])]


def test_processes_that_all_see_a_full_queue_open_one_table(cluster):
    first, second, third = people = [cluster.webs[0].register() for _ in range(3)]
    ask(cluster.webs[0], first)
    ask(cluster.webs[1], second)
    with ThreadPoolExecutor(2) as pool:
        with cluster.holding("SELECT 1 FROM matching_ticket WHERE user_id = ? FOR UPDATE", first.user["id"]):
            asked = [pool.submit(ask, web, third) for web in cluster.webs]
            eventually(lambda: cluster.held_up() >= 3)  # both web processes, and the worker
        [table_id] = {answer.result()["table"] for answer in asked}
    assert [seats_of(cluster, person) for person in people] == [[table_id]] * 3


def test_a_crowd_that_asks_each_process_at_once_is_seated_once(cluster):
    people = [cluster.webs[0].register() for _ in range(12)]
    with ThreadPoolExecutor(12) as pool:
        for asked in [pool.submit(ask, web, person) for person in people for web in cluster.webs]:
            asked.result()
    eventually(lambda: all([person.get("match/")["table"] for person in people]))  # noqa: C419 - each must look
    assert [seats_of(cluster, person) for person in people] == [[person.get("match/")["table"]] for person in people]
