"""What a program is told and a page is not: the hand's history, and every legal action."""

import json

import pytest
from django.test import Client

from engine.record import encode
from tables.live.table import current
from tables.services import directing
from tables.snapshot import Reader, Snapshots
from tests.support.party import take_turn

HISTORIES = {"classic": ("moves", "moves"), "chuxiong": ("all_tricks", "tricks")}


@pytest.mark.parametrize("game", HISTORIES)
def test_a_program_gets_the_history_that_our_bots_see_and_a_page_does_not(party, make_user, api_client, game):
    table, (field, own_field), snapshots = party(rules={"game": game}, seed=1), HISTORIES[game], None
    user = table.users[0]
    while (live := current(table.id)).to_act:
        take_turn(live, live.to_act[0])
        snapshots = Snapshots(live := current(table.id), snapshots)
        history = encode(getattr(live.view_from(live.seats[0]), own_field))
        page, program = (json.loads(snapshots.message_for(Reader(user.pk, "en", flag))) for flag in (True, False))
        assert page["view"][field] == []
        assert program == page | {"view": page["view"] | {field: history}}
    assert history
    assert table.snapshot()["view"][field] == api_client(make_user()).get(table.url()).json()["view"][field] == history
    browser = Client()
    browser.force_login(user)
    assert browser.get(table.url()).json()["view"][field] == []
    assert browser.get(f"/t/{table.id}/").context["snapshot"]["view"][field] == []


def test_legal_is_for_the_seat_that_may_move_now(party, make_user, api_client):
    table = party()
    seat = table.turn[0]

    def legal(client):
        return client.get(table.url("legal")).json()

    bids = [{"type": "bid", "value": value} for value in (1, 2, 3)]
    turn = {"complete": True, "turn_id": table.snapshot()["turn_id"]}
    assert legal(table.clients[seat]) == {"actions": [{"type": "pass"}, *bids], **turn}
    assert legal(table.clients[seat - 1]) == legal(api_client(make_user())) == {"actions": [], **turn}
    directing.set_paused(table.id, True)
    assert legal(table.clients[seat])["actions"] == []


def test_legal_is_cut_at_a_thousand(party):
    table = party(rules={"game": "chuxiong"}, seed=1)
    while table.snapshot()["view"]["phase"] != "bury":
        table.step()
    legal = table.clients[table.turn[0]].get(table.url("legal")).json()
    assert (len(legal["actions"]), legal["complete"]) == (1000, False)
    assert table.act(table.turn[0], legal["actions"][-1]).status_code == 200
