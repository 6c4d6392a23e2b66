import os
from contextlib import contextmanager
from functools import partial

import psutil
import pytest
from django.db.models import F
from django.utils import timezone

from tables.bots import process, turns
from tables.bots.process import BotProcess, ProcessOptions
from tables.models import Move, Seat, Table
from tables.models.table import EventPlan
from tables.services import directing
from tables.services.rooms import Terms
from tests.support.servers import eventually
from tests.support.tasks import lose_tasks
from tests.tables.bots import warm_ups

SECONDS_TO_COMPILE = 900


@pytest.fixture
def expert_that(monkeypatch):
    """`expert_that(warm_up)` is a real process for classic's expert, which prepares in that way."""

    def install(warm_up):
        options = ProcessOptions(niceness=1, seconds_to_think=60, warm_up=warm_up, seconds_idle=5)
        monkeypatch.setitem(process._experts, "classic", BotProcess(options))
        turns._known_moves.clear()  # those of the expert that it replaces

    return install


@pytest.fixture
def compiling(expert_that, tmp_path):
    expert_that(partial(warm_ups.wait_for, tmp_path / "compiled"))
    yield
    (tmp_path / "compiled").touch()


@pytest.fixture
def bot_to_bid(transactional_db, make_user):
    """The id of a table whose first turn is that of a bot of this level."""

    def open_table(level, **script):
        script = EventPlan(first=1, event_url="/", event_name="周五赛", seeds=("aa" * 32,), **script)
        live = directing.open_table(Terms(rules={"game": "classic"}, hands=1), [make_user(), None, make_user()], script)
        Seat.objects.filter(table=live.table, number=1).update(bot=level)
        Table.objects.filter(id=live.table.id).update(version=live.table.version + 1)
        return live.table.id

    return open_table


def try_turn(table_id):
    """The moves made so far."""
    lose_tasks()
    turns.play_for_bot(table_id)
    for name, arguments in lose_tasks():
        if name == turns.EXPERT_TASK:
            turns.play_for_expert(*arguments)
    return list(Move.objects.filter(hand__table=table_id).values_list("action", flat=True))


def levels(table):
    return [seat and seat["bot"] for seat in table.snapshot()["seats"]]


def test_a_level_is_chosen_for_a_room_and_for_each_bot_added(party):
    table = party(1, ready=False, rules={"game": "chuxiong", "players": 5}, bots=1, bot_level="easy")
    table.post(0, "bots", seat=1, level="expert")
    assert table.post(0, "bots", level="godlike").status_code == 400
    assert levels(table) == [None, "expert", None, None, "easy"]
    table.post(0, "bots")
    assert levels(table) == [None, "expert", "normal", "normal", "easy"]


def test_the_pages_take_a_level(transactional_db, client):
    client.post("/new/classic/", {"hands": 1, "clock": 30, "visibility": "unlisted", "bot_level": "easy"})
    client.post("/play/classic/", {"bot_level": "expert"})
    client.post("/play/classic/", {})
    tables = Table.objects.order_by("created_at")
    seated = [[seat.bot for seat in table.seats.all()] for table in tables]
    assert seated == [["", "easy", "easy"], ["", "expert", "expert"], ["", "normal", "normal"]]


def test_an_expert_that_is_compiling_holds_up_no_other_bot_and_soon_has_a_stand_in(compiling, bot_to_bid, monkeypatch):
    waiting, duplicate = bot_to_bid("expert"), bot_to_bid("expert", bot_seed="fixed")
    monkeypatch.setattr(turns, "_STAND_IN_AFTER", 600)
    assert try_turn(waiting) == []
    heuristic = try_turn(bot_to_bid("normal"))
    assert len(heuristic) == 1

    monkeypatch.setattr(turns, "_STAND_IN_AFTER", 1e-6)
    assert try_turn(waiting) == heuristic
    assert try_turn(duplicate) == []


def test_an_experts_turn_is_passed_on_once_and_normal_stands_in_three_seconds_after_it_fell_due(
    bot_to_bid, time_machine
):
    time_machine.move_to(timezone.now(), tick=False)
    ordinary, duplicate = bot_to_bid("expert"), bot_to_bid("expert", bot_seed="fixed")

    def passed_on():
        lose_tasks()
        for table_id in (ordinary, duplicate) * 2:
            turns.play_for_bot(table_id)
        return [table_id for name, [table_id] in lose_tasks() if name == turns.EXPERT_TASK]

    assert passed_on() == [ordinary, duplicate]
    time_machine.shift(2.9)
    assert (passed_on(), Move.objects.count()) == ([], 0)
    time_machine.shift(0.2)
    assert ordinary not in passed_on()
    assert [move.hand.table_id for move in Move.objects.all()] == [ordinary]
    assert turns.recent_turns()[-1].stood_in


@pytest.mark.parametrize(("seed", "late", "hurried"), [("", 0.4, False), ("", 0.6, True), ("fixed", 60, False)])
def test_a_late_expert_hurries_except_at_a_duplicate_table(bot_to_bid, time_machine, caplog, seed, late, hurried):
    time_machine.move_to(timezone.now(), tick=False)
    table_id = bot_to_bid("expert", bot_seed=seed)
    time_machine.shift(late)
    eventually(lambda: try_turn(table_id), SECONDS_TO_COMPILE)
    assert (turns.recent_turns()[-1].hurried, caplog.text) == (hurried, "")


def test_a_table_that_changes_while_its_bot_thinks_spoils_no_other_move_of_the_batch(bot_to_bid):
    ids = [bot_to_bid("normal") for _ in range(3)]

    @contextmanager
    def change_the_second_meanwhile(table_id):
        yield
        Table.objects.filter(id=table_id).filter(id=ids[1]).update(version=F("version") + 1)

    turns.play_for_bot(*ids, guard=change_the_second_meanwhile)
    assert {move.hand.table_id for move in Move.objects.all()} == {ids[0], ids[2]}


def test_an_expert_that_fails_gives_way_to_the_heuristic(expert_that, bot_to_bid, caplog):
    expert_that(warm_ups.fail)
    table_id = bot_to_bid("expert", bot_seed="fixed")
    assert eventually(lambda: try_turn(table_id)) == try_turn(bot_to_bid("normal", bot_seed="fixed"))
    assert caplog.text.count("failed: MemoryError") == 3


@pytest.mark.slow
def test_in_a_duplicate_event_a_bot_that_is_late_is_asked_again(bot_to_bid, caplog):
    table_id = bot_to_bid("normal", bot_seed="fixed")
    hung = psutil.Process(process._heuristics.ask(os.getpid))
    hung.suspend()
    assert try_turn(table_id) == []
    assert "failed: TimeoutError" in caplog.text
    assert len(try_turn(table_id)) == 1


def test_auto_play_is_the_heuristic_even_beside_an_expert(compiling, bot_to_bid, make_user):
    table_id = bot_to_bid("expert", bot_seed="fixed")
    directing.substitute(table_id, 1, make_user())
    directing.put_on_auto_play(table_id, 1)
    assert try_turn(table_id) == try_turn(bot_to_bid("normal", bot_seed="fixed")) != []
