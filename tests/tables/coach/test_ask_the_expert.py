import pytest

from engine.catalog import GAMES
from tables.models import Table
from tables.models.table import EventPlan
from tables.services import directing
from tables.services.rooms import Terms
from tests.support.party import Party
from tests.support.servers import eventually
from tests.support.tasks import lose_tasks, work_off

SECONDS_TO_COMPILE = 900


def ask(table):
    return table.clients[0].get(table.url("expert-hint"))


def wait_for_turn(table):
    eventually(lambda: work_off() or 0 in table.turn)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [{"game": "classic", **GAMES["classic"].presets["wild"].rules}, {"game": "chuxiong", "players": 3}],
    ids=str,
)
def test_someone_practising_can_play_by_the_experts_hints(party, rules):
    table = party(1, bots=2, rules=rules, hands=9, clock=600)

    def hint():
        work_off()
        return (answer := ask(table).json())["status"] == "ready" and answer

    for _ in range(5):
        wait_for_turn(table)
        answer = eventually(hint, SECONDS_TO_COMPILE)
        assert ask(table).json() == answer
        assert table.act(0, answer["action"], turn_id=answer["turn_id"]).status_code == 200


def test_a_hint_is_left_to_a_worker_and_only_given_in_turn(party):
    table = party(1, bots=2, rules={"mode": "swap"})
    lose_tasks()
    assert table.snapshot()["practice"] is True
    assert ask(table).json()["status"] == "thinking"
    assert lose_tasks() == [("coach.hint", [table.id, table.snapshot()["turn_id"], 0])]
    table.act(0, table.hints(0)[0])
    assert ask(table).json()["code"] == "not_your_turn"


def test_no_other_table_offers_hints(party, make_user, api_client):
    with_a_friend, rated, player = party(2, bots=1), party(1, bots=2), make_user()
    Table.objects.filter(id=rated.id).update(rated=True, version=rated.row.version + 1)
    script = EventPlan(first=0, event_url="/", event_name="周五赛")
    live = directing.open_table(Terms(rules={"game": "classic"}), [player, None, None], script)
    for table in (with_a_friend, rated, Party([player], api_client, live.table.id)):
        assert (ask(table).status_code, ask(table).json()["code"]) == (403, "not_practice")
        assert table.snapshot()["practice"] is False
