"""What must hold after any fault."""

import json
import time
from collections import Counter
from contextlib import contextmanager
from datetime import UTC, datetime

from engine.record import decode_action, decode_deal, decode_rules
from tests.support.servers import eventually

SECONDS_LEFT = 4


def audit(play):
    """Plays to the end, which shows that every table resumed, and checks all that was stored."""
    play.finish()
    site, table_ids = play.site, play.table_ids
    assert len(table_ids) == (5 if play.with_tournament else 3)
    for table_id in table_ids:
        _check_moves(site, table_id, [move for move in play.acknowledged if move.table_id == table_id])
        check_settlements(site, table_id)
    assert site.sql("SELECT SUM(amount) FROM tables_ledgerentry") == [(0,)]
    assert "time_out" not in sources_of_moves(site, play.slow_table)
    if play.with_tournament:
        _check_standings(play)
    _check_that_a_late_retry_changes_nothing(play)
    for watcher in play.watchers:
        eventually(lambda watcher=watcher: _is_pushed_to(play, watcher))


@contextmanager
def a_clock_running_out(play):
    """Around the start of an outage, which then lasts until the slow player's time would have been up."""
    deadline = play.site.set_deadline(play.slow_table, SECONDS_LEFT)
    yield
    time.sleep(max(0, (deadline - datetime.now(UTC)).total_seconds() + 0.5))


def await_time_given_back(play):
    def is_given_back():
        snapshot = play.bystander.look(play.slow_table)
        assert "time_out" not in sources_of_moves(play.site, play.slow_table)
        return datetime.fromisoformat(snapshot["deadline"]) > datetime.now(UTC)

    eventually(is_given_back)


def moves_at(site, table_id):
    return site.sql(
        "SELECT source, request_key, seat, CAST(action AS TEXT) FROM tables_move"
        " JOIN tables_hand hand ON hand.id = hand_id WHERE table_id = ? ORDER BY deal_number, sequence",
        table_id,
    )


def sources_of_moves(site, table_id):
    return [source for source, *_ in moves_at(site, table_id)]


def check_settlements(site, table_id):
    """Each hand of a finished table has paid, once, what a replay of its log says."""
    totals, counted = Counter(), 0
    hands = "SELECT id, CAST(rules AS TEXT), CAST(deal AS TEXT), counts, settled_at FROM tables_hand WHERE table_id = ?"
    for hand_id, rules, deal, counts, settled_at in site.sql(hands, table_id):
        scores = _replay(site, hand_id, json.loads(rules), json.loads(deal)).scores
        entries = site.sql("SELECT seat, amount FROM tables_ledgerentry WHERE hand_id = ? ORDER BY seat", hand_id)
        assert settled_at
        assert entries == (list(enumerate(scores)) if counts else [])
        assert sum(scores) == 0
        totals.update(dict(entries))
        counted += counts
    progress = site.sql("SELECT hand_count, hands_played, abandoned FROM tables_table WHERE id = ?", table_id)
    assert progress == [(counted, counted, False)]
    assert dict(site.sql("SELECT number, total FROM tables_seat WHERE table_id = ?", table_id)) == totals


def _replay(site, hand_id, rules, deal):
    game, rules = decode_rules(rules)
    state = game.start(rules, decode_deal(game, deal))
    log = "SELECT sequence, seat, CAST(action AS TEXT) FROM tables_move WHERE hand_id = ? ORDER BY sequence"
    for expected, (sequence, seat, action) in enumerate(site.sql(log, hand_id)):
        assert sequence == expected
        state = game.apply(state, seat, decode_action(game, json.loads(action)))
    return game.outcome(state)


def _check_moves(site, table_id, acknowledged):
    """People's moves are exactly those acknowledged, and the rest are bots': nobody ran out of time."""
    stored = moves_at(site, table_id)
    assert {source for source, *_ in stored} <= {"player", "bot"}
    by_people = [(key.rpartition(":")[2], seat, json.loads(action)) for _, key, seat, action in stored if key]
    assert sorted(by_people) == sorted((move.request["id"], move.seat, move.request["action"]) for move in acknowledged)


def _check_standings(play):
    tournament = play.tournament()
    assert (tournament["status"], len(tournament["standings"])) == ("finished", 3)
    for line in tournament["standings"]:
        won = play.site.sql("SELECT SUM(amount) FROM tables_ledgerentry WHERE user_id = ?", int(line["user"]["id"]))
        assert won == [(line["score"],)]


def _check_that_a_late_retry_changes_nothing(play):
    for move in {move.table_id: move for move in reversed(play.acknowledged)}.values():
        before = moves_at(play.site, move.table_id)
        move.phone.post(f"tables/{move.table_id}/actions/", **move.request)
        assert moves_at(play.site, move.table_id) == before


def _is_pushed_to(play, watcher):
    """A heartbeat or a new connection would also bring the news, so two changes must arrive with neither."""
    before = (watcher.heartbeats, watcher.connections)
    for ready in (True, False):
        version = play.bystander.post(f"tables/{play.waiting_table}/ready/", ready=ready)["version"]
        watcher.await_version(play.waiting_table, version)
    return (watcher.heartbeats, watcher.connections) == before
