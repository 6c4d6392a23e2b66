from tables.live import table as live_table
from tables.models import Hand, Seat
from tables.models.table import EventPlan
from tables.services import directing
from tables.services.rooms import Terms
from tests.support.party import Party


def test_a_bot_that_always_fails_does_not_stall_a_duplicate_event(transactional_db, make_user, api_client, caplog):
    user, script = make_user(), EventPlan(first=0, event_url="/", event_name="周五赛", redeals=0, bot_seed="x")
    opened = directing.open_table(Terms(rules={"game": "classic"}, hands=1), [user, None, None], script)
    Seat.objects.filter(user=None).update(bot="no-such-level")
    live_table._cache.clear()
    assert Party([user], api_client, opened.table.id).finish()["status"] == "finished"
    assert "failed: KeyError" in caplog.text


def test_work_that_keeps_crashing_is_tried_ever_more_rarely_and_logs_no_data(party, wait, caplog):
    table = party()
    table.play_hand()
    scores = table.hand.scores
    Hand.objects.update(scores=["As", "Kd", "7h"])
    live_table._cache.clear()
    for _ in range(60):
        wait(1)
    assert caplog.text.count(f"settle at table {table.id} raised TypeError") == 5
    assert "unsupported operand" not in caplog.text

    Hand.objects.update(scores=scores)
    live_table._cache.clear()
    wait(60)
    assert table.snapshot()["totals"] == scores
