import pytest

from tables.models import Table


@pytest.fixture
def create(api_client, make_user):
    client = api_client(make_user())
    return lambda **body: client.post("/api/v1/tables/", {"rules": {"game": "classic"}, **body})


def test_the_creator_is_seated_at_an_unlisted_table_that_waits(create):
    response = create(hands=2, clock=20, bots=1)
    snapshot = response.json()
    assert response.status_code == 201
    assert (snapshot["status"], snapshot["seat"], snapshot["host"], snapshot["view"]) == ("waiting", 0, 0, None)
    assert (snapshot["hands"], snapshot["clock"], snapshot["visibility"]) == (2, 20, "unlisted")
    assert snapshot["totals"] == [0, 0, 0]
    assert snapshot["code"].isdigit()
    assert len(snapshot["code"]) == 6


def test_bots_are_labelled(create):
    _, empty, bot = create(bots=1).json()["seats"]
    assert empty is None
    assert (bot["bot"], bot["user"], bot["ready"]) == ("normal", None, True)
    assert "机器人" in bot["name"]


def test_every_option_is_written_out(create):
    assert create().json()["rules"] == {
        "game": "classic",
        "mode": "full",
        "all_pass": "redeal",
        "doubling": False,
        "jokers_must_bid": False,
        "rocket_kickers": True,
        "cap": None,
        "stake": 1,
        "bidding": "points",
        "raises": "none",
        "open_hand": False,
        "wild": False,
    }


def test_named_options_override_a_preset(create):
    snapshot = create(preset="room", rules={"game": "classic", "doubling": False}, options={"counter": False}).json()
    assert (snapshot["rules"]["all_pass"], snapshot["rules"]["doubling"]) == ("showdown", False)
    assert snapshot["options"] == {"counter": False, "first_bidder": "winner"}


@pytest.mark.parametrize("players", [3, 4, 5])
def test_the_rules_decide_the_number_of_seats(create, players):
    assert len(create(rules={"game": "chuxiong", "players": players}).json()["seats"]) == players


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"rules": {}}, "unknown_game"),
        ({"rules": {"game": ["classic"]}}, "unknown_game"),
        ({"rules": "classic"}, "invalid_input"),
        ({"rules": {"game": "classic", "wild_cards": True}}, "bad_option"),
        ({"rules": {"game": "classic", "stake": 101}}, "bad_option"),
        ({"rules": {"game": "classic", "stake": 10**30}}, "bad_option"),
        ({"rules": {"game": "classic", "stake": None}}, "bad_option"),
        ({"options": {"counter": "yes"}}, "bad_option"),
        ({"preset": "casino"}, "unknown_preset"),
        ({"bots": 3}, "too_many_bots"),
        ({"bots": -1}, "invalid_input"),
        ({"hands": 0}, "invalid_input"),
        ({"hands": 10**9}, "invalid_input"),
        ({"clock": 0}, "invalid_input"),
        ({"visibility": "club"}, "invalid_input"),
    ],
)
def test_bad_terms_are_refused_and_open_nothing(create, body, code):
    response = create(**body)
    assert (response.status_code, response.json()["code"]) == (400, code)
    assert not Table.objects.exists()


def test_an_anonymous_visitor_opens_and_sees_nothing(party, api_client):
    assert api_client().post("/api/v1/tables/", {"rules": {"game": "classic"}}).status_code == 401
    assert api_client().get(party().url()).status_code == 401


def test_an_unknown_table_is_404(api_client, make_user):
    response = api_client(make_user()).get("/api/v1/tables/nosuchtable/")
    assert (response.status_code, response.json()["code"]) == (404, "no_such_table")


def test_me_lists_only_unfinished_tables(party):
    table = party(people=1, bots=2)
    assert table.clients[0].get("/api/v1/me/").json()["tables"] == [table.id]
    table.finish()
    assert table.clients[0].get("/api/v1/me/").json()["tables"] == []
