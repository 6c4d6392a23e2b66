import pytest

from tables.live import table as live_table
from tables.models import Move
from tests.support.tasks import work_off

PASS = {"type": "pass"}


def refusal(table, send):
    """The status and code of a request that must change nothing."""
    before = table.snapshot()["version"], Move.objects.count()
    response = send()
    assert (table.snapshot()["version"], Move.objects.count()) == before
    assert response.json()["message"]
    return response.status_code, response.json()["code"]


def test_a_move_raises_the_version_and_opens_a_new_turn(party):
    table = party()
    before, seat = table.snapshot(), table.turn[0]
    after = table.act(seat, {"type": "bid", "value": 1}).json()
    assert after["version"] > before["version"]
    assert after["turn_id"] != before["turn_id"]
    assert after["view"]["turn"] == [(seat + 1) % 3]


def test_the_seat_in_an_action_is_ignored(party):
    table = party()
    seat = table.turn[0]
    assert refusal(table, lambda: table.act((seat + 1) % 3, {"seat": seat, **PASS})) == (400, "not_your_turn")
    assert table.act(seat, {"seat": 99, **PASS}).status_code == 200


def test_the_same_id_again_changes_nothing_whatever_comes_with_it(party):
    table = party()
    seat, turn_id = table.turn[0], table.snapshot()["turn_id"]
    version = table.act(seat, PASS, id="once").json()["version"]
    for action in (PASS, {"type": "nonsense"}):
        again = table.act(seat, action, id="once", turn_id=turn_id)
        assert (again.status_code, again.json()["version"]) == (200, version)


def test_an_id_is_remembered_across_hands_and_restarts(party):
    table = party(hands=2)
    seat = table.turn[0]
    table.act(seat, {"type": "bid", "value": 3}, id="first")
    table.play_hand()
    work_off()
    live_table._cache.clear()
    version = table.snapshot()["version"]
    assert table.act(seat, PASS, id="first").json()["version"] == version


def test_two_players_may_use_the_same_id(party):
    table = party()
    table.act(table.turn[0], PASS, id="1")
    table.act(table.turn[0], PASS, id="1")
    assert Move.objects.count() == 2


def test_a_refused_id_can_be_used_again(party):
    table = party()
    table.act(table.turn[0], {"type": "bid", "value": 9}, id="1")
    table.act(table.turn[0], PASS, id="1")
    assert Move.objects.count() == 1


def test_a_stale_turn_is_refused_before_the_action_is_judged(party):
    table = party()
    stale = table.snapshot()["turn_id"]
    table.step()
    for action in (PASS, {"type": "nonsense"}):
        assert refusal(table, lambda: table.act(0, action, turn_id=stale)) == (409, "stale_turn")  # noqa: B023


def test_a_turn_of_an_earlier_deal_is_stale(party):
    table = party()
    stale = table.snapshot()["turn_id"]
    table.pass_out()
    work_off()
    assert refusal(table, lambda: table.act(table.turn[0], PASS, turn_id=stale)) == (409, "stale_turn")


def test_seats_that_swap_share_one_turn_and_one_deadline(party):
    table = party(rules={"mode": "swap"})
    opening = table.snapshot()
    answers = [table.act(seat, table.hints(seat)[0], turn_id=opening["turn_id"]).json() for seat in (2, 0, 1)]
    same_turn = [(a["turn_id"], a["deadline"]) == (opening["turn_id"], opening["deadline"]) for a in answers]
    assert same_turn == [True, True, False]
    assert answers[-1]["view"]["phase"] == "bid"


@pytest.mark.parametrize(
    "action",
    [
        None,
        "pass",
        [],
        {},
        {"type": "shuffle"},
        {"type": "bid"},
        {"type": "bid", "value": True},
        {"type": "bid", "value": "3"},
        {"type": "bid", "value": 10**30},
        {"type": "play", "cards": "3s"},
        {"type": "play", "cards": ["1z"]},
        {"type": "play", "cards": [["3s"]]},
    ],
)
def test_a_malformed_action_is_refused(party, action):
    table = party()
    assert refusal(table, lambda: table.act(table.turn[0], action)) == (400, "malformed_action")


@pytest.mark.parametrize("envelope", [{"id": None}, {"id": ""}, {"id": "x" * 129}, {"id": "a\0"}, {"turn_id": []}])
def test_a_malformed_envelope_is_refused(party, envelope):
    table = party()
    assert refusal(table, lambda: table.act(table.turn[0], PASS, **envelope)) == (400, "invalid_input")


def test_a_refusal_is_in_the_callers_language(party):
    table = party()
    idle = (table.turn[0] + 1) % 3
    chinese = table.act(idle, PASS).json()
    table.clients[idle].defaults["HTTP_ACCEPT_LANGUAGE"] = "en-GB"
    english = table.act(idle, PASS).json()
    assert chinese["code"] == english["code"]
    assert english["message"].isascii()
    assert not chinese["message"].isascii()


@pytest.mark.parametrize("body", [{"id": "1", "turn_id": "1", "action": PASS}, {}])
def test_a_spectator_cannot_act(party, api_client, make_user, body):
    table = party()
    assert refusal(table, lambda: api_client(make_user()).post(table.url("actions"), body)) == (403, "not_seated")


def test_nothing_is_played_before_the_deal_or_after_the_end(party):
    waiting, finished = party(ready=False), party()
    finished.finish()
    for table in (waiting, finished):
        assert refusal(table, lambda: table.act(0, PASS)) == (400, "no_hand")  # noqa: B023


def test_hints_are_for_the_seat_to_act_alone(party, api_client, make_user):
    table = party()
    assert [bool(table.hints(seat)) for seat in range(3)] == [seat in table.turn for seat in range(3)]
    assert api_client(make_user()).get(table.url("hints")).json() == {"actions": []}


def test_an_action_can_be_checked_without_making_it(party):
    table = party()
    seat = table.turn[0]
    assert table.post(seat, "check", action=PASS).json()["legal"] is True
    answer = table.post(seat, "check", action={"type": "play", "cards": ["3s"]}).json()
    assert (answer["legal"], answer["code"]) == (False, "wrong_phase")
    assert not Move.objects.exists()
