import pytest

from engine.catalog import endgames
from engine.record import replay
from tables.models import Move
from tables.models.table import EventPlan
from tables.services import directing
from tables.services.rooms import Terms
from tests.support.party import Party
from tests.support.tasks import work_off

SEED = "04" * 32  # with it, the seat below gives a win away by following the hints
LOSER = 0


@pytest.fixture
def table(transactional_db, make_user, api_client):
    users, plan = [make_user() for _ in range(3)], EventPlan(first=0, event_url="/", event_name="", seeds=(SEED,))
    live = directing.open_table(Terms(rules={"game": "classic"}, hands=1), users, plan)
    return Party(users, api_client, live.table.id)


def ask(table, who):
    return table.clients[who].get(table.url("hands/1/missed-win")).json()


def finish(table):
    table.play_hand()
    work_off()
    return replay(table.hand.record())


def test_the_offer_is_a_position_that_was_won_until_the_players_move(table, client):
    assert ask(table, LOSER)["code"] == "no_such_hand"
    played = finish(table)
    missed = ask(table, LOSER)["missed_win"]
    step = played.steps[missed["frame"]]
    position = endgames.WrittenEndgame(**missed["position"])
    made = getattr(step.action, "cards", ())

    assert step.seat == LOSER
    assert sorted(position.hands[0]) == sorted(card[0] for card in step.before.hands[LOSER])
    assert position.solve()
    assert sorted([card[0] for card in made] or "pass") not in map(sorted, position.solve())
    assert client.get(missed["url"]).context["shown"]["position"] == missed["position"]


def test_winners_strangers_and_those_on_auto_play_get_none(table, make_user, api_client):
    played = finish(table)
    scores = played.game.outcome(played.state).scores
    table.hand.moves.filter(seat=LOSER).update(source=Move.Source.AUTO_PLAY)

    assert ask(table, scores.index(max(scores))) == ask(table, LOSER) == {"missed_win": None}
    assert api_client(make_user()).get(table.url("hands/1/missed-win")).json()["code"] == "not_your_hand"
