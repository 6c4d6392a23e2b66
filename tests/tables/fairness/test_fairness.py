import json
from hashlib import sha256

import pytest
from django.test import Client
from django.urls import reverse

from engine.record import replay
from tables.live import settle
from tables.live.table import current
from tables.models import Hand, Table
from tables.models.table import EventPlan
from tables.services import directing
from tables.services.rooms import Terms
from tables.snapshot import snapshot
from tests.support.party import Party
from tests.support.tasks import work_off

ONE, TWO = "01" * 32, "02" * 32
SEEDS = ("aa" * 32, "bb" * 32)
SPEED = {"mode": "speed"}


def upcoming(table, who=0):
    return table.snapshot(who)["fairness"]["next"]


def add(table, who, randomness, commitment=None):
    commitment = commitment or upcoming(table)["commitment"]
    return table.post(who, "randomness", commitment=commitment, randomness=randomness).json()["receipt"]


def get_ready(table):
    for who in range(len(table.users)):
        table.post(who, "ready")


def pass_out(table):
    table.pass_out()
    work_off()


@pytest.fixture
def event_table(transactional_db, make_user, api_client):
    def open_table(**script):
        users, script = (
            [make_user() for _ in range(3)],
            EventPlan(first=0, event_url="/", event_name="周五赛", **script),
        )
        live = directing.open_table(Terms(rules={"game": "classic"}, hands=2), users, script)
        return Party(users, api_client, live.table.id)

    return open_table


def test_the_record_proves_the_deal_that_was_promised(party):
    table = party(ready=False, rules=SPEED)
    promised = upcoming(table)["commitment"]
    assert [add(table, 0, ONE), add(table, 2, TWO)] == ["accepted"] * 2
    get_ready(table)
    assert table.snapshot()["fairness"]["commitment"] == promised != upcoming(table)["commitment"]
    assert "proof" not in table.hand.record()

    table.finish()
    [record] = table.records()
    assert record["proof"]["randomness"] == [ONE, None, TWO]
    assert record["proof"]["commitment"] == sha256(record["proof"]["seed"].encode()).hexdigest() == promised
    assert replay(record).proved
    assert upcoming(table) is None


def test_a_redeal_has_its_own_seed_and_randomness(party):
    table = party()
    promised = upcoming(table)
    add(table, 1, ONE)
    pass_out(table)
    pass_out(table)
    assert (promised["deal_number"], upcoming(table, 1)["randomness"]) == (2, None)
    first, second = (record["proof"] for record in table.records())
    assert (first["randomness"], second["randomness"]) == ([None] * 3, [None, ONE, None])
    assert first["commitment"] != second["commitment"] == promised["commitment"]
    assert table.hand.client_randomness == [None] * 3


def test_randomness_that_is_late_goes_into_no_deal(party):
    table = party()
    assert add(table, 0, ONE, table.snapshot()["fairness"]["commitment"]) == "stale_commitment"
    assert (table.row.next_randomness, table.hand.client_randomness) == ({}, [None] * 3)


def test_a_players_first_value_stands_and_may_be_repeated(party):
    table = party()
    add(table, 0, ONE)
    before = table.snapshot()
    assert [add(table, 0, ONE), add(table, 0, TWO)] == ["accepted", "already_added"]
    assert (table.snapshot()["version"], upcoming(table)["randomness"]) == (before["version"], ONE)


def test_nobody_is_shown_anothers_randomness(party, api_client, make_user):
    table = party()
    add(table, 0, ONE)
    for client in (table.clients[1], api_client(make_user())):
        assert ONE not in client.get(table.url()).text


def test_only_the_seated_may_add_and_only_what_is_well_formed(party, api_client, make_user):
    table = party()
    body = {"commitment": upcoming(table)["commitment"], "randomness": ONE}
    assert api_client(make_user()).post(table.url("randomness"), body).json()["code"] == "not_seated"
    assert api_client().post(table.url("randomness"), body).status_code == 401
    for wrong in ("", "01", "AB" * 32, "0" * 65, None, [ONE]):
        assert table.post(0, "randomness", **body | {"randomness": wrong}).status_code == 400
    assert table.row.next_randomness == {}


def test_a_bot_does_not_inherit_the_randomness_of_one_who_left(party):
    table = party(ready=False)
    add(table, 0, ONE), add(table, 2, TWO)
    table.post(2, "leave"), table.post(0, "bots")
    get_ready(table)
    assert table.hand.client_randomness == [ONE, None, None]


def test_passers_by_cannot_swell_a_table(party, api_client, make_user):
    table = party(people=1, ready=False)
    add(table, 0, ONE)
    for _ in range(17):
        visit = Party([make_user()], api_client, table.id)
        assert add(visit, 0, TWO) == "accepted"
        visit.post(0, "leave")
    assert len(table.row.next_randomness) <= 16
    assert upcoming(table)["randomness"] == ONE


def test_a_rematch_deals_what_was_promised_in_the_last_hand_and_only_once(party):
    table = party(people=1, bots=2, rules=SPEED)
    promised = upcoming(table)["commitment"]
    add(table, 0, ONE)
    settle.close_table(table.id)

    rematch = table.post(0, "rematch").json()
    assert (rematch["status"], rematch["fairness"]["commitment"]) == ("playing", promised)
    assert Hand.objects.get(table=rematch["id"]).client_randomness == [ONE, None, None]

    settle.close_table(rematch["id"])
    another = table.post(0, "rematch").json()
    assert another["fairness"]["commitment"] not in {promised, rematch["fairness"]["next"]["commitment"]}


def test_one_tap_against_bots_deals_what_the_front_page_was_promised_and_only_once(api_client):
    offer, browser = api_client().get("/api/v1/deals/opening/").json(), Client()

    def tap(**fields):
        address = browser.post("/play/classic/", fields).url
        hand = Hand.objects.get(table=address.split("/")[2])
        return sha256(hand.seed.encode()).hexdigest() == offer["commitment"], hand.client_randomness

    assert not Table.objects.exists()
    assert tap(ticket=offer["ticket"], randomness="junk") == (False, [None] * 3)
    assert tap(ticket=offer["ticket"], randomness=ONE) == (True, [ONE, None, None])
    assert tap(ticket=offer["ticket"], randomness=ONE) == (False, [None] * 3)


def test_an_event_takes_randomness_from_its_second_deal(event_table):
    table = event_table()
    assert add(table, 1, ONE) == "accepted"
    pass_out(table)
    assert table.hand.client_randomness == [None, ONE, None]


def test_a_duplicate_deal_takes_no_randomness_and_keeps_its_seed_while_held(event_table):
    table = event_table(seeds=SEEDS, held=True, redeals=0)
    promised = upcoming(table)
    assert (promised["commitment"], promised["takes_randomness"]) == (sha256(SEEDS[1].encode()).hexdigest(), False)
    assert add(table, 0, ONE) == "fixed_deals"
    pass_out(table)
    assert (table.records(), table.snapshot()["replay"], upcoming(table)) == ([], None, None)

    directing.release([table.id], 1)
    [record] = table.records()
    assert (record["proof"]["seed"], replay(record).proved) == (SEEDS[0], True)
    assert SEEDS[1] not in json.dumps([record, table.snapshot()])


def test_a_fixed_deal_is_never_dealt_again(event_table):
    table = event_table(seeds=SEEDS, redeals=2)
    pass_out(table)
    assert table.hand.seed == SEEDS[1]


def test_a_hand_from_before_commitments_replays_without_a_proof(party):
    table = party()
    pass_out(table)
    Hand.objects.update(client_randomness=[])
    [record] = table.records()
    assert "proof" not in record
    assert not replay(record).proved


def test_the_snapshot_links_to_the_latest_released_hand_at_no_query(party, django_assert_num_queries):
    table = party()
    assert table.snapshot()["replay"] is None
    table.pass_out()
    first = reverse("replays:replay", args=[table.id, 1])
    assert table.snapshot()["replay"] == first
    work_off()
    live = current(table.id)
    with django_assert_num_queries(0):
        shown = snapshot(live, table.users[0].pk)
    assert (shown["deal_number"], shown["replay"], shown["rated"]) == (2, first, False)


def test_the_snapshot_marks_a_bots_account(transactional_db, make_user, api_client):
    table = Party([make_user(), make_user(is_bot=True)], api_client, rules={"game": "classic"}, bots=1)
    assert [seat["is_bot"] for seat in table.snapshot()["seats"]] == [False, True, False]
