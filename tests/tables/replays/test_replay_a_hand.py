import json

import pytest

from accounts.clubs.services import clubs
from engine.record import replay
from tables.live import settle
from tables.models import Hand, Move, Table
from tables.models.table import EventPlan
from tables.replays.selectors import linkable_hands
from tables.services import directing
from tables.services.rooms import Terms
from tests.support.party import Party
from tests.support.tasks import work_off

ROUTES = ["hands/1", "hands/1/replay", "hands/1/review"]
PAGES = ["hands/1/", "hands/1/record.json"]


@pytest.fixture
def played(party):
    table = party()
    table.play_hand()
    return table


def get(table, route, who=0, **query):
    return table.clients[who].get(table.url(route), query, headers={"Accept-Language": "en"})


@pytest.mark.parametrize("rules", [{"mode": "swap"}, {"game": "chuxiong", "players": 5}])
def test_each_frame_shows_what_the_seat_saw_and_where_every_card_was(party, rules):
    seats = rules.get("players", 3)
    table = party(seats, rules=rules, seed=1)  # a hand that outlasts twelve moves
    seen = [table.snapshot(1)["view"]]
    for _ in range(12):
        table.step()
        seen.append(table.snapshot(1)["view"])
    settle.void_hand(table.id, 1)

    frames = get(table, "hands/1/replay", seat=1).json()["frames"]
    histories = {"moves": [], "all_tricks": []}  # a frame has its own move, and does not repeat the earlier ones
    assert [frame["view"] for frame in frames] == [
        {key: histories.get(key, view[key]) for key in view} for view in seen
    ]
    assert [frame["reveal"]["hands"][1] for frame in frames] == [view["hand"] for view in seen]
    assert [list(map(len, frame["reveal"]["hands"])) for frame in frames] == [view["counts"] for view in seen]


def test_it_tells_each_move_and_ends_as_the_table_did(played):
    answer, record = get(played, "hands/1/replay").json(), get(played, "hands/1").json()
    first, *moves = [frame["move"] for frame in answer["frames"]]
    assert first is None
    assert [{"seat": move["seat"], **move["action"]} for move in moves] == record["actions"]
    assert moves[-1]["text"].startswith("plays ")
    assert answer["outcome"] == get(played, "").json()["outcome"]
    assert [player["name"] for player in answer["players"]] == [user.display_name for user in played.users]
    assert [player["avatar"] for player in answer["players"]] == [user.avatar for user in played.users]
    assert (answer["seat"], answer["frames"][0]["view"]["hand"]) == (None, [])
    assert record == played.records()[0]


def test_a_redeal_and_a_hand_voided_before_its_first_move_have_replays(party):
    redealt, voided = party(), party()
    redealt.pass_out()
    settle.void_hand(voided.id, 1)
    assert get(redealt, "hands/1/replay").json()["outcome"]["counts"] is False
    answer = get(voided, "hands/1/replay").json()
    assert (len(answer["frames"]), answer["outcome"]["headline"]["code"]) == (1, "voided")


def test_the_download_replays_to_the_same_scores(played, client):
    response = client.get(f"/t/{played.id}/hands/1/record.json")
    assert response["Content-Disposition"] == f'attachment; filename="dizhu-{played.id}-1.json"'
    hand = replay(json.loads(response.content))
    assert list(hand.game.outcome(hand.state).scores) == played.hand.scores


def test_a_hand_is_shown_nowhere_until_it_is_released(transactional_db, make_user, api_client, client):
    users = [make_user() for _ in range(3)]
    script = EventPlan(first=0, event_url="/", event_name="周五赛", held=True)
    table = Party(users, api_client, directing.open_table(Terms(rules={"game": "classic"}), users, script).table.id)
    client.force_login(users[0])

    def statuses():
        responses = [get(table, route) for route in ROUTES] + [client.get(f"/t/{table.id}/{page}") for page in PAGES]
        is_listed = "/hands/1/" in client.get(f"/t/{table.id}/hands/").text
        return {response.status_code for response in responses}, is_listed, linkable_hands(users[0]).exists()

    assert statuses() == ({404}, False, False)
    table.play_hand()
    assert statuses() == ({404}, False, False)
    assert table.post(0, "hands/1/review").json()["code"] == "no_such_hand"
    directing.release([table.id], 1)
    assert statuses() == ({200}, True, True)


def test_a_clubs_hands_are_for_its_members(played, make_user, api_client, client):
    member, outsider = make_user(), make_user()
    Table.objects.update(club=clubs.create_club(member, name="楚雄棋牌社"), visibility=Table.Visibility.CLUB)

    def statuses():
        return {client.get(f"/t/{played.id}/{page}").status_code for page in ["hands/", *PAGES]}

    assert statuses() == {302}
    for user, status in [(outsider, 403), (member, 200), (played.users[0], 200)]:
        client.force_login(user)
        assert statuses() == {status}
        assert {api_client(user).get(played.url(route)).status_code for route in ROUTES[:2]} == {status}
        assert linkable_hands(user).exists() == (status == 200)


def test_no_list_gives_away_the_link_of_a_private_table(played, make_user):
    assert list(linkable_hands(played.users[1])) == [played.hand]
    assert not linkable_hands(make_user()).exists()
    assert not linkable_hands(None).exists()
    Table.objects.update(visibility=Table.Visibility.PUBLIC)
    assert list(linkable_hands(None)) == [played.hand]


def test_the_page_opens_from_the_readers_own_seat_unless_the_link_names_one(played, client):
    client.force_login(played.users[2])
    for query, seat in [("", 2), ("seat=1", 1), ("seat=7", 2), ("seat=²", 2)]:
        assert client.get(f"/t/{played.id}/hands/1/?{query}").context["shown"]["replay"]["seat"] == seat


def test_bad_requests_are_refused_in_words(played):
    assert get(played, "hands/1/replay", seat=3).json()["code"] == "no_such_seat"
    assert get(played, "hands/1/replay", seat="north").status_code == 400
    assert get(played, f"hands/{10**30}/replay").json()["code"] == "no_such_hand"
    assert played.clients[0].get("/api/v1/tables/nowhere/hands/1/replay/").json()["code"] == "no_such_table"
    Move.objects.filter(hand=Hand.objects.get(), sequence=0).update(action={"type": "dance"})
    assert get(played, "hands/1/replay").json()["code"] == "damaged_hand"


def test_a_hands_number_leads_to_the_deal_that_counted_and_only_once_it_is_over(party, client):
    table = party(rules={"game": "classic"}, hands=2)
    table.pass_out()
    work_off()
    listed = f"/t/{table.id}/hands/"
    assert client.get(listed, {"number": 1}).status_code == 200

    table.play_hand()
    assert client.get(listed, {"number": 1}).url == f"{listed}2/"
