from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.common.errors import Conflict
from tables.matching.models import Ticket
from tables.matching.selectors import mode_named
from tables.matching.services import matchmaker, tickets
from tables.models import Hand, Table
from tests.support.night import Night


def test_a_hand_finishes_and_the_next_waits(party, configure, wait, browser_of):
    table = party(hands=2)
    configure(maintenance=True)
    table.play_hand()
    wait(3 * 3600)
    assert (table.hand.number, table.row.hands_played, table.row.status) == (1, 1, "playing")
    assert "under maintenance" in browser_of().get("/").text
    told = table.clients[0].get(f"/api/v1/tables/{table.row.id}/").json()
    assert (told["paused"], told["next_deal_at"]) == (True, None)

    configure(maintenance=False)
    wait(2)
    assert table.hand.number == 2
    assert table.row.deadline == timezone.now() + timedelta(seconds=table.row.clock)


def test_no_table_opens_or_starts(party, configure):
    table = party(1, bots=2, ready=False)
    configure(maintenance=True)
    opening = table.clients[0].post("/api/v1/tables/", {"rules": {"game": "classic"}})
    assert [answer.json().get("code") for answer in (opening, table.post(0, "ready"))] == ["maintenance"] * 2
    assert (Table.objects.count(), Hand.objects.count()) == (1, 0)
    configure(maintenance=False)
    assert table.post(0, "ready").json()["status"] == "playing"


def test_a_queue_keeps_its_people_and_takes_no_more(make_user, configure):
    mode = mode_named("classic", None)
    for _ in range(mode.seats):
        Ticket.objects.create(user=make_user(), game=mode.game, variant=mode.variant, rating=1500)
    configure(maintenance=True)
    matchmaker.match_all()
    with pytest.raises(Conflict, match="maintenance"):
        tickets.join(make_user(), mode)
    assert not Table.objects.exists()
    configure(maintenance=False)
    matchmaker.match_all()
    assert Table.objects.count() == 1


def test_a_tournament_waits_at_its_start_and_between_rounds(plan_night, configure):
    night = plan_night(3)
    night.check_in(*night.players)
    configure(maintenance=True)
    assert night.refusal("start") == "maintenance"
    night.wait(Night.LEAD + 3600)
    assert night.row.status == "scheduled"

    configure(maintenance=False)
    night.wait(3)
    configure(maintenance=True)
    night.play_round()
    night.wait(3600)
    assert (night.row.status, night.row.round_number) == ("running", 1)

    configure(maintenance=False)
    night.wait(3)
    assert (night.row.round_number, night.seated()) == (2, set(night.players))
