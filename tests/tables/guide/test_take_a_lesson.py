import pytest
from django.test import Client

from accounts.models import User
from engine import record
from engine.catalog import GAMES
from engine.record import encode
from tables.models import Table
from tables.ratings.models import Result
from tables.ratings.services import ratings
from tests.support.party import Party
from tests.support.tasks import work_off


@pytest.fixture
def lesson(transactional_db, client, api_client):
    """`lesson(game)` starts a lesson as an anonymous visitor, and returns its table."""

    def begin(game="classic", preset=""):
        table_id = client.post(f"/guide/{game}/", {"preset": preset}).url.split("/")[2]
        return Party([User.objects.get(is_guest=True)], api_client, table_id)

    return begin


@pytest.mark.parametrize("game", ["classic", "chuxiong"])
def test_a_lesson_deals_chosen_cards_claims_no_proof_and_stays_out_of_the_statistics(lesson, game):
    table = lesson(game)
    start = table.snapshot()
    assert sorted(start["view"]["hand"]) == sorted(GAMES[game].lesson.hands[0])
    assert (start["view"]["turn"], start["rated"], start["fairness"]["commitment"]) == ([0], False, None)

    table.finish()
    [played] = table.records()
    assert "proof" not in played
    assert record.replay(played).game.name == game
    ratings.rebuild()
    assert not Result.objects.exists()


def test_a_second_tap_goes_back_to_the_lesson_unless_it_was_left(lesson):
    table = lesson()
    assert lesson().id == table.id
    assert lesson("chuxiong").id != table.id
    table.post(0, "leave")
    assert lesson().id != table.id


@pytest.mark.parametrize("preset", ["happy", "wild"])
def test_a_preset_has_its_own_lesson(lesson, preset):
    plain, table = lesson(), lesson(preset=preset)
    assert plain.id != table.id == lesson(preset=preset).id
    start = table.snapshot()
    assert (start["rules"]["bidding"], start["rules"]["wild"]) == ("rob", preset == "wild")
    assert sorted(start["view"]["hand"]) == sorted(GAMES["classic"].preset_lessons[preset].hands[0])


def test_any_other_preset_gets_the_plain_lesson(lesson):
    assert lesson(preset="contest").id == lesson(preset="nonsense").id == lesson().id


@pytest.mark.parametrize("preset", ["", "happy", "wild"])
def test_a_learner_who_will_not_bid_plays_as_a_farmer(lesson, preset):
    table = lesson(preset=preset)
    table.act(0, {"type": "pass"})
    work_off()
    assert table.snapshot()["view"]["landlord"] in {1, 2}


def test_playing_again_is_ordinary_practice_with_a_proved_shuffle(lesson):
    table = lesson()
    promised = table.snapshot()["fairness"]["next"]["commitment"]
    table.finish()
    again = table.post(0, "rematch").json()
    assert (again["hands"], again["clock"], again["fairness"]["commitment"]) == (3, 60, promised)
    assert Table.objects.get(id=again["id"]).hands.get().deal != encode(GAMES["classic"].lesson)


def test_only_the_learner_is_sent_the_guide(lesson, client, make_user):
    table = lesson()
    spectator = Client()
    spectator.force_login(make_user())
    assert "guide.css" in client.get(f"/t/{table.id}/").text
    assert "guide" not in spectator.get(f"/t/{table.id}/").text
    assert "guide" not in client.post("/play/classic/", {"mode": "full"}, follow=True).text


def test_an_unknown_game_has_no_lesson(db, client):
    assert client.post("/guide/bridge/").status_code == 404
    assert not User.objects.exists()
