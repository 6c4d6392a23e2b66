import json
import re
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.servers import eventually
from tests.system.faults.audit import audit, check_settlements
from tests.system.faults.phones import Phone
from tests.system.faults.play import SPEED, Play, open_table

pytestmark = pytest.mark.slow

CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b")
LATEST_HAND = "SELECT MAX(id) FROM tables_hand WHERE table_id = ?"


def table_in_play(phone):
    table_id = open_table([phone], SPEED)
    eventually(lambda: 0 in phone.look(table_id)["view"]["turn"])
    return table_id


def garble_the_deal(site, table_id):
    """Returns how to repair it."""
    [(hand_id, deal)] = site.sql(f"SELECT id, deal FROM tables_hand WHERE id = ({LATEST_HAND})", table_id)
    store = "UPDATE tables_hand SET deal = ? WHERE id = ?"
    site.sql(store, json.dumps({"hands": "As Kd 7h"}), hand_id)
    return lambda: site.sql(store, deal, hand_id)


def log_an_impossible_move(site, table_id):
    [(hand_id,)] = site.sql(LATEST_HAND, table_id)
    site.sql(
        "INSERT INTO tables_move (hand_id, sequence, seat, action, source, made_at)"
        " VALUES (?, 999, 0, ?, 'bot', CURRENT_TIMESTAMP)",
        *(hand_id, json.dumps({"type": "play", "cards": ["As", "As", "7h"]})),
    )
    return lambda: site.sql("DELETE FROM tables_move WHERE hand_id = ? AND sequence = 999", hand_id)


def is_resting(site, table_id):
    """Whether the sweeper, which would look every second, has been told to stay away."""
    [(due_at,)] = site.sql("SELECT due_at FROM tables_table WHERE id = ?", table_id)
    return datetime.fromisoformat(due_at).replace(tzinfo=UTC) > datetime.now(UTC) + timedelta(seconds=3)


def test_damaged_tables_say_so_hold_up_nobody_and_play_on_once_repaired(server):
    phone = Phone(server)
    damages = {table_in_play(phone): damage for damage in (garble_the_deal, log_an_impossible_move)}
    with Play(server, with_tournament=False) as play:
        server.kill()  # a process that has a hand in its cache would never notice
        logged, repairs = len(server.output), []
        for table_id, damage in damages.items():
            repairs.append(damage(server, table_id))
            server.set_deadline(table_id, -60)
        server.start()
        audit(play)

    for table_id in damages:
        request = {"id": "1", "turn_id": "1", "action": {"type": "pass"}}
        for reply in (
            phone.request("GET", f"tables/{table_id}/"),
            phone.request("POST", f"tables/{table_id}/actions/", json=request),
        ):
            assert reply.json()["code"] == "damaged_table"
            assert "损坏" in reply.json()["message"]
        assert table_id in server.output[logged:]
        eventually(lambda table_id=table_id: is_resting(server, table_id))
    assert not CARD.search(server.output[logged:])

    for table_id, repair in zip(damages, repairs, strict=True):
        repair()
        phone.post(f"tables/{table_id}/auto-play/", on=True)
        eventually(lambda table_id=table_id: phone.look(table_id)["status"] == "finished")
        check_settlements(server, table_id)
