import pytest
from django.test import Client

from tables.games import MODES, mode_of
from tables.models import Table
from tests.support.forms import form_in


def start(client, **choices):
    """Taps the large button."""
    response = client.post("/play/", form_in(client.get("/"), action="/play/") | choices)
    return Table.objects.get(id=response.url.split("/")[2])


def offered(client):
    form = form_in(client.get("/"), action="/play/")
    return form["choice"], form["bot_level"]


def test_a_newcomers_first_tap_plays_happy_with_the_counter(client, db):
    table = start(client)
    assert table.status == "playing"
    assert (table.rules["bidding"], table.rules["raises"], table.options["counter"]) == ("rob", "everyone", True)


@pytest.mark.parametrize("mode", MODES.values(), ids=lambda mode: mode.key)
def test_the_large_button_offers_what_was_played_last(client, db, mode):
    table = start(client, choice=mode.key, bot_level="easy")
    assert mode_of(table.rules) == mode
    assert table.options.get("counter", True)
    assert offered(client) == (mode.key, "easy")
    assert offered(Client()) == ("classic.happy", "normal")


def test_a_game_with_friends_changes_the_mode_once_it_has_started(party, client):
    room = party(ready=False, preset="contest")
    client.force_login(room.users[1])
    assert offered(client) == ("classic.happy", "normal")
    for seat in range(3):
        room.post(seat, "ready")
    assert offered(client) == ("classic.contest", "normal")


def test_the_last_level_is_kept_when_the_mode_changes(client, db):
    start(client, choice="classic.full", bot_level="expert")
    client.post("/match/join/", {"choice": "classic.wild"})
    assert offered(client) == ("classic.full", "expert")
    client.post("/new/classic/", {"preset": "wild", "hands": 1, "clock": 30, "visibility": "public"})
    Table.objects.filter(status="waiting").update(turn=1)
    assert offered(client) == ("classic.wild", "expert")


@pytest.mark.parametrize("path", ["/play/", "/match/join/"])
@pytest.mark.parametrize("choice", ["", "classic", "classic.room", "chess.full"])
def test_an_unknown_mode_starts_nothing(client, db, path, choice):
    assert client.post(path, {"choice": choice}).status_code == 404


@pytest.mark.parametrize(("posted", "counter"), [({}, True), ({"counter": "false"}, False)])
def test_a_post_to_a_games_own_address_has_the_counter_unless_it_says_no(client, db, posted, counter):
    client.post("/play/classic/", {"mode": "swap", **posted})
    table = Table.objects.get()
    assert (table.rules["mode"], table.rules["bidding"], table.options["counter"]) == ("swap", "points", counter)


@pytest.mark.parametrize("mode", MODES.values(), ids=lambda mode: mode.key)
def test_the_room_form_opens_on_the_chosen_mode(client, db, mode):
    address = f"/new/{mode.game}/?{mode.form_query}"
    assert f'data-room="{address}"' in client.get("/").text
    client.post(address, form_in(client.get(address), field="hands"))
    assert Table.objects.get().rules == mode.rules


def test_only_the_queues_that_somebody_waits_in_are_listed(client, db):
    assert "人在等" not in client.get("/").text
    Client().post("/match/join/", {"choice": "classic.wild"})
    assert client.get("/").text.count('<button class="button small" name="choice" value="classic.wild">') == 1
