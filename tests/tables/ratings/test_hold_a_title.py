from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tables.live import settle
from tables.live.table import current
from tables.models import LedgerEntry
from tables.models.table import EventPlan
from tables.ratings import selectors, titles
from tables.ratings.models import Standing
from tables.ratings.services import ratings
from tables.ratings.services.ratings import hand_rated, rebuild
from tables.ratings.skill import Sides
from tables.ratings.titles import TITLES, title_for
from tables.services import directing
from tables.services.rooms import Terms
from tests.tables.ratings.playing import SPEED, play, sweep


@pytest.mark.parametrize(
    ("rating", "hands", "code"),
    [
        (1900, 2, "newcomer"),
        (1100, 3, "helper"),
        (1499.4, 900, "yeoman"),
        (1499.6, 80, "trader"),
        (1900, 499, "governor"),
    ],
)
def test_a_title_takes_both_hands_and_a_rating(rating, hands, code):
    assert title_for(rating, hands).code == code


@given(st.floats(800, 2200), st.integers(0, 600), st.floats(0, 300), st.integers(0, 300))
def test_more_play_or_a_better_rating_never_lowers_a_title(rating, hands, gain, more):
    title = title_for(rating, hands)
    assert TITLES[title.level] is title
    assert title_for(rating + gain, hands + more).level >= title.level


@pytest.mark.parametrize("at_once", [False, True])
def test_a_title_is_kept_when_the_rating_falls_and_goes_when_its_hand_is_voided(trio, monkeypatch, at_once):
    """Whoever wins the first hand earns this title, and then every hand costs everybody 100."""
    easy = (TITLES[0], replace(TITLES[1], hands=1, rating=1501))
    monkeypatch.setattr(titles, "TITLES", easy)

    def after_hand(sides, landlord_won):
        def after(skill, won):
            change = 50 if won and not skill.hands else -100
            return skill._replace(rating=skill.rating + change, hands=skill.hands + 1)

        farmers = [after(each, not landlord_won) for each in sides.farmers]
        return Sides(after(sides.landlord, landlord_won), farmers, sides.edge)

    def titled():
        return {each.user_id for each in Standing.objects.all() if each.title.level}

    monkeypatch.setattr(ratings, "after_hand", after_hand)
    first = play(trio, counted=not at_once)
    play(trio)
    winners = {*LedgerEntry.objects.filter(hand__table=first, amount__gt=0).values_list("user", flat=True)}
    assert (titled(), Standing.objects.filter(rating__gt=1500).exists()) == (winners, False)
    assert {each.user_id for each in selectors.ratings_at(current(first)) if each.title.level} == winners

    settle.void_hand(first, 1)
    sweep()
    assert titled() == {*Standing.objects.filter(rating__gt=1500).values_list("user", flat=True)}


def test_a_title_is_on_the_profile_and_the_leaderboard_and_goes_with_a_voided_hand(trio, played, api_client, client):
    api = api_client(trio[0])
    [classic, _] = api.get("/api/v1/me/ratings/").json()["games"]
    assert [classic["title"], classic["next_title"]] == api.get("/api/v1/titles/").json()["results"][1:3]
    assert {place["title"]["name"] for place in api.get("/api/v1/leaderboard/").json()["results"]} == {"短工"}
    assert "短工" in client.get(f"/players/{trio[0].pk}/").text

    settle.void_hand(played, 3)
    sweep()
    players = api.get(f"/api/v1/tables/{played}/ratings/").json()["players"]
    assert [(each["title"], each["change"]) for each in players] == [("newcomer", None)] * 3


def test_a_table_says_when_a_substitute_keeps_its_hands_unrated(trio, make_user, api_client):
    plan = EventPlan(first=0, event_url="/", event_name="")
    table_id = directing.open_table(Terms(rules=SPEED, hands=1), trio, plan).table.id
    for stand_in, is_unrated in ((make_user(), False), (make_user(is_guest=True), True)):
        directing.substitute(table_id, 2, stand_in)
        assert api_client(trio[0]).get(f"/api/v1/tables/{table_id}/ratings/").json()["has_unrated_player"] is is_unrated


def test_each_hands_change_is_announced_once_and_can_be_asked_for(trio, api_client):
    api, announced = api_client(trio[0]), []

    def note(ratings, **_):
        announced.append({str(each.user_id): (each.rating, each.change) for each in ratings})

    hand_rated.connect(note)
    table_id = play(trio, counted=False)
    assert api.get(f"/api/v1/tables/{table_id}/ratings/").json()["players"] == []
    sweep()
    rebuild()
    hand_rated.disconnect(note)

    players = api.get(f"/api/v1/tables/{table_id}/ratings/").json()["players"]
    assert announced == [{each["user"]: (each["rating"], each["change"]) for each in players}]
    assert [each["rating"] - each["change"] for each in players] == [1500] * 3
