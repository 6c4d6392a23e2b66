"""Happy, Wild cards and Contest, in rooms, against bots and in quick match."""

import pytest

from engine.catalog import GAMES
from tables.games import mode_of
from tables.models import Table
from tables.ratings.models import CountedHand
from tables.ratings.services import ratings
from tables.wording import table_title
from tests.support.forms import form_in
from tests.support.party import Party

PRESETS = GAMES["classic"].presets
each_preset = pytest.mark.parametrize("preset", ["happy", "wild", "contest"])
CLASHES = [
    {"doubling": True, "bidding": "rob"},
    {"doubling": True, "raises": "farmers"},
    {"wild": True, "mode": "swap"},
]


@pytest.mark.parametrize(
    ("rules", "variant", "title"),
    [
        ({}, "full", "经典斗地主"),
        (PRESETS["room"].rules, "full", "经典斗地主"),
        ({"bidding": "rob"}, "happy", "经典斗地主 · 欢乐"),
        ({"wild": True}, "wild", "经典斗地主 · 癞子"),
        ({"raises": "farmers"}, "contest", "经典斗地主 · 竞技"),
        ({"bidding": "rob", "mode": "speed"}, "speed", "经典斗地主 · 欢乐 · 极速"),
    ],
)
def test_a_table_is_named_after_its_preset_whatever_its_other_options(party, rules, variant, title):
    stored = party(people=1, ready=False, rules=rules).row.rules
    assert (mode_of(stored).variant, table_title(stored)) == (variant, title)


def test_rules_that_were_stored_without_the_newer_options_keep_their_mode():
    assert mode_of({"game": "classic", "mode": "full", "doubling": True}).variant == "full"


@each_preset
def test_each_has_its_own_rated_queue(transactional_db, make_user, api_client, preset):
    users = [make_user() for _ in range(3)]
    api_client(make_user()).post("/api/v1/match/", {"game": "classic"})
    *_, last = (
        api_client(user).post("/api/v1/match/", {"game": "classic", "variant": preset}).json() for user in users
    )
    table = Party(users, api_client, last["table"])
    assert last["rated"]
    assert {seat.user for seat in table.row.seats.all()} == set(users)
    assert table.row.rules.items() >= PRESETS[preset].rules.items()
    assert table.row.options.items() >= PRESETS[preset].options.items()

    table.finish()
    ratings.catch_up()

    assert set(CountedHand.objects.values_list("variant", "rated")) == {(preset, True)}
    card = table.clients[0].get(f"/api/v1/users/{users[1].pk}/card/").json()
    assert card["lines"][0]["value"].endswith("?")
    assert {line["code"]: line["value"] for line in card["lines"]}["hands"] == "3"


@pytest.mark.parametrize(
    ("terms", "counter"), [({}, True), ({"options": {"counter": False}}, False), ({"preset": "standard"}, False)]
)
def test_a_game_against_bots_has_the_counter_unless_told_otherwise(make_user, api_client, terms, counter):
    started = api_client(make_user()).post("/api/v1/tables/against-bots/", {"rules": {"game": "classic"}, **terms})
    assert started.json()["options"]["counter"] == counter


@each_preset
def test_the_expert_is_listed_and_seated(party, preset):
    room = party(people=1, ready=False, preset=preset)
    listed = room.clients[0].get("/api/v1/games/").json()["results"][0]["presets"]
    assert {each["name"]: each["bot_levels"] for each in listed}[preset] == ["easy", "normal", "expert"]
    assert room.post(0, "bots", level="expert").status_code == 200
    assert [*room.row.seats.order_by("number").values_list("bot", flat=True)] == ["", "expert", "expert"]


@pytest.mark.parametrize("rules", CLASHES, ids=str)
def test_rules_that_do_not_go_together_get_the_same_sentence_everywhere(client, make_user, api_client, rules):
    refused = api_client(make_user()).post("/api/v1/tables/", {"rules": {"game": "classic", **rules}})
    form = form_in(client.get("/new/classic/"), field="hands") | {
        key: str(value).lower() for key, value in rules.items()
    }
    page = client.post("/new/classic/", form)
    assert refused.status_code == 400
    assert not refused.json()["message"].isascii()
    assert refused.json()["message"] in page.text
    assert not Table.objects.exists()
