import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client

from accounts.models import User
from accounts.signals import account_erasing
from tables.games import MODES
from tables.live import settle
from tables.matching.models import Ticket
from tables.matching.services import matchmaker, tickets
from tables.models import Seat, Table
from tables.ratings.models import Standing
from tables.services import directing, rooms

FULL = MODES["classic", "full"]


@pytest.mark.parametrize("mode", MODES.values(), ids=lambda mode: f"{mode.game}-{mode.variant}")
def test_a_full_queue_becomes_a_rated_table_in_play(seekers, mode):
    people = seekers(mode.seats)
    answers = [person.join(mode.game, variant=mode.variant) for person in people]
    assert [(a["status"], a["waiting"]) for a in answers[:-1]] == [("waiting", n) for n in range(1, mode.seats)]
    [(table_id, rated)] = {(search["table"], search["rated"]) for search in (person.look() for person in people)}
    snapshot = people[0].client.get(f"/api/v1/tables/{table_id}/").json()
    assert (snapshot["status"], snapshot["rules"], rated) == ("playing", mode.rules, True)
    assert {seat["user"] for seat in snapshot["seats"]} == {str(person.user.pk) for person in people}


def test_playing_again_after_a_match_is_joining_its_queue(seekers, client):
    people = seekers(3)
    *_, table_id = (person.join(variant="speed")["table"] for person in people)
    settle.close_table(table_id)
    assert people[0].post(f"tables/{table_id}/rematch")["code"] == "matched_table"

    client.force_login(people[0].user)
    form = re.search(
        r'<form id="queue".*action="(.+?)".*name="variant" value="(\w+)"', client.get(f"/t/{table_id}/").text
    )
    assert client.post(form[1], {"variant": form[2]}).url == "/match/"
    *_, search = (person.join(variant="speed") for person in people[1:])
    assert search["rated"]
    assert people[0].look()["table"] == search["table"] != table_id


def test_seats_are_drawn_at_random(seekers):
    people, firsts = seekers(3), set()
    for _ in range(60):  # missing a seat by chance: one in ten thousand million
        *_, search = (tickets.join(person.user, FULL) for person in people)
        firsts.add(search.table.seats.get(user=people[0].user).number)
        settle.close_table(search.table.id)
        if len(firsts) == 3:
            break
    assert firsts == {0, 1, 2}


def test_far_ratings_meet_after_a_wait(seekers, later):
    people = seekers(3)
    for person, rating in zip(people, (1100, 1500, 1900), strict=True):
        Standing.objects.create(user=person.user, game="classic", rating=rating)
        person.join()
    later(2)
    assert people[0].look()["status"] == "waiting"
    later(5)
    assert people[0].look()["status"] == "matched"


def test_a_guest_makes_it_unrated_and_bot_accounts_keep_to_themselves(seekers, later):
    people, programs = seekers(2), seekers(2, is_bot=True)
    for person in people + programs:
        person.join()
    later(10)
    assert not Table.objects.exists()
    assert seekers(1, is_guest=True)[0].join()["rated"] is False
    assert [person.look()["status"] for person in people + programs] == ["matched"] * 2 + ["waiting"] * 2


def test_bots_are_offered_after_fifteen_seconds_and_never_forced(seekers, later):
    [person] = seekers(1)
    assert person.post("match/bots")["code"] == "not_queued"
    person.join()
    later(14)
    assert person.join()["bots_offered"] is False
    assert person.post("match/bots")["code"] == "bots_not_offered"
    later(1)
    assert (person.look()["status"], person.look()["bots_offered"]) == ("waiting", True)
    search = person.post("match/bots")
    assert (search["rated"], person.post("match/bots")) == (False, search)
    assert sorted(Table.objects.get().seats.values_list("bot", flat=True)) == ["", "normal", "normal"]


def test_cancelling_frees_the_place_unless_it_comes_too_late(seekers):
    quitter, *people = seekers(4)
    quitter.join()
    assert quitter.post("match/cancel")["status"] == quitter.post("match/cancel")["status"] == "idle"
    assert [person.join()["status"] for person in people] == ["waiting", "waiting", "matched"]
    assert people[0].post("match/cancel")["status"] == "matched"


def test_a_ticket_lapses_unless_its_holder_keeps_looking(seekers, later):
    gone, here, newcomer = seekers(3)
    gone.join()
    here.join()
    later(20)
    here.look()
    later(20)
    assert (newcomer.join()["waiting"], gone.look()["status"], Ticket.objects.count()) == (2, "idle", 2)


def test_one_person_has_one_place(seekers):
    [person] = seekers(1)
    for variant in ("full", "full", "full", "swap"):
        assert person.join(variant=variant)["waiting"] == 1
    queues = person.client.get("/api/v1/match/queues/").json()["results"]
    assert [queue["variant"] for queue in queues if queue["waiting"]] == ["swap"]
    account_erasing.send(User, user=person.user)
    assert person.look()["status"] == "idle"


def test_asking_again_leads_to_the_same_table_until_one_leaves_it(seekers):
    people = seekers(3)
    *_, table_id = (person.join()["table"] for person in people)
    assert {person.join("chuxiong")["table"] for person in people} == {table_id}
    people[0].post(f"tables/{table_id}/leave")
    assert people[0].look()["status"] == "idle"
    assert people[0].join()["status"] == "waiting"


def test_somebody_playing_with_other_people_is_not_matched(seekers, later):
    called, friend, *people = seekers(4)
    called.join()
    directing.open_table(rooms.Terms(rules=FULL.rules), [called.user, friend.user, None])
    assert friend.join()["code"] == "already_playing"
    rooms.play_bots(people[0].user, rooms.Terms(rules=FULL.rules))
    assert [person.join()["status"] for person in people] == ["waiting", "waiting"]
    assert called.look()["status"] == "idle"


@pytest.mark.parametrize("body", [{"game": "chess"}, {"variant": "4"}, {"variant": []}, {"game": None}])
def test_an_unknown_mode_is_refused(seekers, body):
    assert seekers(1)[0].client.post("/api/v1/match/", {"game": "classic", **body}).status_code == 400


def test_racing_requests_and_sweeps_seat_nobody_twice(seekers):
    users, start = [person.user for person in seekers(6)], threading.Barrier(4)

    def race(order):
        start.wait()
        try:
            for user in order:
                tickets.join(user, FULL)
                matchmaker.match_all()
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(race, [users, users[::-1]] * 2))
    assert sorted(Seat.objects.values_list("user", flat=True)) == [user.pk for user in users]


def test_one_tap_takes_anonymous_visitors_by_way_of_the_waiting_page_to_a_table(transactional_db):
    first, second, third = Client(), Client(), Client()
    assert 'formaction="/match/join/"' in first.get("/").text
    assert first.get("/match/").url == "/"
    assert first.post("/match/join/", {"choice": "classic.speed"}).url == "/match/"
    assert "/match/practice/" in first.get("/match/").text
    second.post("/match/join/classic/", {"variant": "speed"})
    url = third.post("/match/join/classic/", {"variant": "speed"}).url
    assert first.get("/match/progress/")["HX-Redirect"] == url == Table.objects.get().get_absolute_url()
    assert url in first.get("/match/").text


@pytest.mark.parametrize("way_out", ["beacon", "front page", "silence"])
def test_nobody_is_matched_after_leaving_the_waiting_page(seekers, later, way_out):
    [gone], others, browser = seekers(1), seekers(2), Client()
    browser.force_login(gone.user)
    browser.post("/match/join/classic/")
    if way_out == "beacon":
        browser.post("/match/away/")
    elif way_out == "front page":
        browser.get("/")
    else:
        later(7)
    assert [(answer["status"], answer["waiting"]) for answer in (other.join() for other in others)] == [
        ("waiting", 1),
        ("waiting", 2),
    ]

    browser.get("/match/")  # it was only a reload
    later(1)
    assert gone.look()["status"] == "matched"
