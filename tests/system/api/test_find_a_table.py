import pytest

from engine.proof import commitment_to

CLASSIC = {"game": "classic"}


@pytest.fixture
def client(api_client, make_user):
    return api_client(make_user(), HTTP_ACCEPT_LANGUAGE="en")


def ids(response):
    return [table["id"] for table in response.json()["results"]]


def test_even_a_stranger_sees_the_public_tables_that_have_room(party, api_client):
    inviting = party(people=1, bots=1, ready=False, visibility="public")
    party(people=3, ready=False, visibility="public")
    party(people=1, ready=False)

    (listed,) = api_client().get("/api/v1/lobby/").json()["results"]

    assert listed["id"] == inviting.id
    assert [seat and seat["bot"] for seat in listed["seats"]] == [None, None, "normal"]
    assert listed["seats"][0]["name"] == inviting.users[0].display_name


def test_the_lobby_labels_a_bots_account(api_client, make_user):
    api_client(make_user(is_bot=True)).post("/api/v1/tables/", {"rules": CLASSIC, "visibility": "public"})

    assert api_client().get("/api/v1/lobby/").json()["results"][0]["seats"][0]["is_bot"] is True


def test_the_lobby_takes_no_more_queries_for_more_tables(party, api_client, django_assert_max_num_queries):
    for _ in range(4):
        party(people=2, ready=False, visibility="public")

    with django_assert_max_num_queries(3):
        assert len(ids(api_client().get("/api/v1/lobby/"))) == 4


def test_a_player_finds_their_own_unfinished_tables(party, client):
    theirs = party(ready=False)

    assert ids(theirs.clients[1].get("/api/v1/tables/")) == [theirs.id]
    assert ids(client.get("/api/v1/tables/")) == []


def test_a_code_gives_a_seat_however_it_is_typed(party, client):
    table = party(people=1, ready=False)
    wide = " ".join(chr(ord(digit) + 0xFEE0) for digit in table.snapshot()["code"])

    joined = client.post("/api/v1/tables/join/", {"code": wide}).json()

    assert (joined["id"], joined["seat"]) == (table.id, 1)


def test_the_code_of_a_full_table_lets_one_watch(party, client):
    table = party()

    joined = client.post("/api/v1/tables/join/", {"code": table.snapshot()["code"]}).json()

    assert (joined["id"], joined["seat"], joined["view"]["hand"]) == (table.id, None, [])


def test_the_code_of_a_clubs_table_is_no_way_in(plan_night, client):
    night = plan_night()
    table = night.client().post(f"/api/v1/clubs/{night.club.pk}/tables/", {"rules": CLASSIC}).json()

    assert client.post("/api/v1/tables/join/", {"code": table["code"]}).json()["code"] == "members_only"


def test_codes_cannot_be_guessed_without_end(client, settings):
    settings.DIZHU_GUESS_LIMITS = {"room_code": {"address": 3}}

    answers = [client.post("/api/v1/tables/join/", {"code": "000000"}) for _ in range(4)]

    assert [answer.json()["code"] for answer in answers] == ["invalid_room_code"] * 3 + ["too_many_attempts"]
    assert int(answers[-1]["Retry-After"]) > 0


def test_a_game_against_bots_starts_at_once_on_the_deal_that_was_promised(client):
    offer = client.get("/api/v1/deals/opening/").json()
    opening = {"ticket": offer["ticket"], "randomness": commitment_to("anything")}

    table = client.post("/api/v1/tables/against-bots/", {"rules": CLASSIC, "opening": opening}).json()

    assert (table["status"], table["fairness"]["commitment"]) == ("playing", offer["commitment"])


def test_the_host_chooses_a_bots_level(party):
    table = party(people=1, bots=1, bot_level="expert", ready=False)

    assert table.snapshot()["seats"][2]["bot"] == "expert"
    assert table.post(0, "bots", seat=1, level="easy").json()["seats"][1]["bot"] == "easy"
    assert list(table.post(0, "bots", level="genius").json()["fields"]) == ["level"]


def test_each_preset_that_the_games_list_opens_just_that_table(client, api_client):
    for game in api_client().get("/api/v1/games/").json()["results"]:
        for preset in game["presets"]:
            table = client.post("/api/v1/tables/", {"rules": {"game": game["name"]}, "preset": preset["name"]}).json()
            assert (table["rules"], table["options"]) == (preset["rules"], preset["options"])


def test_each_value_that_the_games_offer_is_taken(client):
    games = client.get("/api/v1/games/").json()["results"]
    assert [(game["name"], game["variant"]) for game in games] == [("classic", "mode"), ("chuxiong", "players")]
    for game in games:
        for setting in game["settings"]:
            for value in [choice["value"] for choice in setting["choices"] or ()] or [setting["highest"]]:
                for name in reversed(setting["path"].split(".")):
                    value = {name: value}
                terms = {"rules": {}, setting["part"]: value}
                terms["rules"]["game"] = game["name"]
                assert client.post("/api/v1/tables/", terms).status_code == 201, terms
