from random import Random

import pytest
from django.test import Client
from django.urls import reverse

from tables.bots import turns
from tables.ladder import skill
from tables.ladder.models import Entrant, RatingChange
from tables.ladder.skill import MOST_FROM_PEERS, PROVISIONAL_HANDS, Strength
from tables.live import settle
from tables.live.table import current
from tables.models import Hand
from tables.ratings.models import Standing
from tables.ratings.services.ratings import catch_up
from tables.services import directing, rooms
from tests.support.party import play_out
from tests.support.servers import PASSWORD

CLASSIC = rooms.Terms(rules={"game": "classic"}, hands=1)


@pytest.fixture
def bot(transactional_db, make_user):
    return make_user(password=PASSWORD, is_bot=True)


def ladder(client, game="classic"):
    return client.get(f"/api/v1/ladder/?game={game}").json()


def ask(client, game="classic"):
    return client.post("/api/v1/ladder/", {"game": game}).json()


def play_one_hand(table_id):
    directing.make_hand_the_last(table_id)
    play_out(table_id)
    return Hand.objects.get(table=table_id, counts=True)


@pytest.mark.parametrize("game", ["classic", "chuxiong"])
def test_a_bot_alone_on_the_site_gets_a_rating_and_no_place_among_people(bot, api_client, game):
    client = api_client(bot)
    assert [place["bot"] for place in ladder(client, game)["places"]] == ["expert", "normal", "easy"]
    table = ask(client, game)
    assert (table["status"], table["rated"], table["practice"]) == ("playing", True, False)
    hand = play_one_hand(table["id"])
    catch_up()

    shown = ladder(client, game)
    own = shown["own"]
    assert (own["rank"], own["hands"], own["hands_alone"], own["provisional"]) == (1, 1, 1, True)
    assert own["rating"] != 1500
    assert (own["rating"] > 1500) == (hand.scores[table["seat"]] > 0)
    assert shown["places"][-1] == own
    assert bot.display_name in Client().get(f"/ladder/?game={game}").text
    assert not Standing.objects.filter(rated_hands__gt=0).exists()


def test_it_meets_the_level_that_it_has_played_least_at_one_table_at_a_time(bot, api_client):
    client = api_client(bot)
    Entrant.objects.create(user=bot, game="classic", hands_by_level={"easy": 6, "normal": 3, "expert": 4})
    table = ask(client)
    assert {seat["bot"] for seat in table["seats"]} == {"normal", None}
    client.post(f"/api/v1/tables/{table['id']}/leave/")
    again = ask(client)
    assert (again["id"], again["seats"][again["seat"]]["left"]) == (table["id"], False)
    assert ask(client, "chuxiong")["id"] != table["id"]
    assert client.get(f"/api/v1/tables/{table['id']}/expert-hint/").json()["code"] == "not_practice"


def test_its_profile_and_card_show_the_rating_of_that_game(bot, api_client, client):
    Entrant.objects.create(user=bot, game="classic", rating=1431.2, hands=1)
    client.force_login(bot)

    for page in (reverse("ratings:profile", args=[bot.pk]), reverse("ratings:leaderboard")):
        assert "1431?" in client.get(page, {"game": "classic"}).text
        assert "1431?" not in client.get(page, {"game": "chuxiong"}).text
    lines = api_client(bot).get(f"/api/v1/users/{bot.pk}/card/?game=classic").json()["lines"]
    assert {line["code"]: line["value"] for line in lines} == {"rating": "1431?", "hands": "0"}


def test_the_experts_turns_against_programs_queue_apart_from_peoples(bot, make_user):
    def kind_of_task(player):
        live = directing.deal_table(CLASSIC, [player, None, None])
        return turns._Turn(live, live.seats[1], "", "expert").task_kind

    assert kind_of_task(make_user()) == kind_of_task(make_user()) != kind_of_task(bot)


def test_a_person_is_refused(transactional_db, make_user, api_client):
    assert ask(api_client(make_user()))["code"] == "not_a_bot"


def test_a_quick_match_of_bot_accounts_counts(transactional_db, make_user, api_client):
    clients = [api_client(make_user(is_bot=True)) for _ in range(3)]
    searches = [client.post("/api/v1/match/", {"game": "classic"}).json() for client in clients]
    play_one_hand(searches[-1]["table"])
    places = [ladder(client)["own"] for client in clients]
    assert sorted(place["rank"] for place in places) == [1, 2, 3]
    assert {(place["hands"], place["hands_alone"]) for place in places} == {(1, 0)}
    assert all(0 < abs(place["rating"] - 1500) <= MOST_FROM_PEERS for place in places)


def test_other_tables_do_not_count(bot, make_user):
    people = [make_user() for _ in range(2)]
    play_out(rooms.play_bots(bot, CLASSIC).table.id)
    for lineup in ([bot, None, None], [bot, *people], [make_user(), *people]):
        play_out(directing.open_table(CLASSIC, lineup).table.id)
    assert not Entrant.objects.exists()


def test_a_void_takes_the_hand_back(bot, api_client):
    hand = play_one_hand(ask(api_client(bot))["id"])
    settle.void_hand(hand.table_id, hand.number)
    entrant = Entrant.objects.get()
    assert (entrant.rating, entrant.rating_alone) == pytest.approx((1500, 1500))
    assert (entrant.hands, entrant.hands_alone, RatingChange.objects.count()) == (0, 0, 0)
    assert ladder(api_client(bot))["own"] is None


def test_a_rating_is_exported_and_deleted_with_its_account(bot, api_client):
    client = api_client(bot)
    play_one_hand(ask(client)["id"])
    assert b'"hands_by_level":{"easy":1}' in b"".join(client.get("/api/v1/me/export/")).replace(b" ", b"")
    table_id = ask(client)["id"]
    assert client.post("/api/v1/me/delete/", {"current_password": PASSWORD}).status_code == 204
    play_out(table_id)
    assert current(table_id).hand.settled_at
    assert not Entrant.objects.exists()


def test_provisional_ratings_come_last_and_barred_accounts_are_left_out(bot, make_user, api_client):
    def enter(user, rating, hands):
        entrant = Entrant(user=user, game="classic", hands_by_level={"easy": hands - 1})
        entrant.count_hand("easy", Strength(*[skill.NEWCOMER._replace(rating=rating)] * 2))
        entrant.save()

    enter(bot, 1900, PROVISIONAL_HANDS - 1)
    enter(make_user(is_bot=True), 1501, PROVISIONAL_HANDS)
    enter(make_user(is_bot=True, is_active=False), 2000, PROVISIONAL_HANDS)
    shown = ladder(api_client(bot))
    assert [place["bot"] or place["rank"] for place in shown["places"]] == ["expert", 1, "normal", "easy", 2]
    assert shown["own"]["rank"] == 2


def test_any_number_of_hands_thrown_by_fresh_accounts_gains_little():
    own = Strength()
    for _hand in range(200):
        own = skill.rate([Strength(), own, Strength()], [-1, 2, -1], is_alone=False)[1]
    assert (own.overall.rating, own.alone) == (1500 + MOST_FROM_PEERS, skill.NEWCOMER)


def test_a_rating_settles_at_the_programs_strength():
    own, normal, random = Strength(), skill.of_level("classic", "normal"), Random(0)
    for hand in range(1500):
        lead = 200 if hand % 3 == 0 else 100  # a farmer is half of its side
        sign = 1 if random.random() < 1 / (1 + 10 ** (-lead / 400)) else -1
        scores = [2 * sign, -sign, -sign] if hand % 3 == 0 else [sign, -2 * sign, sign]
        own = skill.rate([own, normal, normal], scores, is_alone=True)[0]
    assert own.overall.rating == pytest.approx(1700, abs=2 * own.overall.deviation)
    assert own.overall.deviation < 30


def test_a_hand_with_no_landlord_is_not_rated():
    assert skill.rate([Strength()] * 3, [0, 0, 0], is_alone=False) is None
