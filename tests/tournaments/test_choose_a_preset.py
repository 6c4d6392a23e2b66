"""Presets in a club's house rules, at its tables and in its tournaments."""

import pytest

from tables.models import Table
from tests.support.forms import form_in
from tournaments.models import Tournament

CLASSIC = {"game": "classic"}


def chosen(rules):
    return rules["bidding"], rules["raises"], rules["open_hand"], rules["wild"]


def set_house_rules(night, **body):
    response = night.client().post(f"/api/v1/clubs/{night.club.pk}/house-rules/classic/", body)
    assert response.status_code == 200, response.json()
    return response.json()["classic"]


def submit(client, address, **changes):
    response = client.post(address, form_in(client.get(address), field="stake") | changes)
    assert response.status_code == 302, response.text


@pytest.fixture
def night(plan_night, client):
    planned = plan_night(rules=CLASSIC)
    client.force_login(planned.organiser)
    return planned


@pytest.mark.parametrize(
    ("preset", "rules"),
    [
        ("happy", ("rob", "none", False, False)),
        ("wild", ("rob", "none", False, True)),
        ("contest", ("points", "farmers", False, False)),
    ],
)
def test_a_tournament_starts_without_free_raises_however_its_preset_is_chosen(night, client, preset, rules):
    night.create(preset=preset)
    submit(client, f"/clubs/{night.club.pk}/tournaments/new/", name="周六", preset=preset)
    night.do("settings", preset=preset)
    set_house_rules(night, preset=preset)
    night.create()
    assert [(chosen(each.rules), each.rules["cap"]) for each in Tournament.objects.all()] == [(rules, 16)] * 4


def test_an_organiser_may_turn_the_raises_on(night):
    created = night.create(preset="happy", rules={**CLASSIC, "raises": "everyone"}).json()
    assert chosen(created["rules"]) == ("rob", "everyone", False, False)


def test_an_unknown_preset_is_refused(night):
    assert night.create(preset="lucky").json()["code"] == night.refusal("settings", preset="lucky") == "unknown_preset"


def test_changing_the_preset_undoes_the_old_one_and_keeps_the_stake(night, client):
    night.do("settings", preset="room", rules={"stake": 5, "mode": "swap"})
    submit(client, f"/tournaments/{night.id}/settings/", preset="happy")
    rules = night.row.rules
    assert (rules["bidding"], rules["doubling"], rules["stake"], rules["mode"]) == ("rob", False, 5, "swap")
    rules = night.do("settings", preset="wild")["rules"]
    assert (rules["wild"], rules["stake"], rules["mode"]) == (True, 5, "full")


def test_a_club_with_house_rules_can_still_choose_a_preset(night, client):
    set_house_rules(night, preset="room", rules={"stake": 2})
    submit(client, f"/clubs/{night.club.pk}/house-rules/", preset="wild")
    submit(client, f"/clubs/{night.club.pk}/tables/new/")
    submit(client, f"/clubs/{night.club.pk}/tables/new/", preset="contest")
    assert [(chosen(table.rules), table.rules["stake"]) for table in Table.objects.order_by("rules__wild")] == [
        (("points", "farmers", False, False), 2),
        (("rob", "everyone", True, True), 2),
    ]


@pytest.mark.parametrize(
    ("preset", "event_format"), [("happy", "knockout"), ("contest", "swiss"), ("wild", "duplicate")]
)
def test_a_tournament_is_played_to_its_end_and_exported(start_night, preset, event_format):
    night = start_night(6, rules=CLASSIC, preset=preset, format=event_format)
    assert night.play_to_the_end()["status"] == "finished"
    assert night.client().get(night.url("export.csv").rstrip("/")).status_code == 200
    if event_format == "duplicate":
        for number in (1, 2):
            one, other = (night.hands().get(table=table).deal["wild"] for table in night.tables(number))
            assert one == other is not None
    else:
        assert night.scores() == night.recount()
