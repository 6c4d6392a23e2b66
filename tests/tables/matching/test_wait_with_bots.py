from datetime import timedelta

import time_machine
from django.test import Client
from django.utils import timezone

from accounts.friends.services import block
from config.ops.cleanup import clean_up
from tables.matching.models import Ticket, WaitTally
from tables.models import LedgerEntry, Table


def browser_of(seeker):
    browser = Client(headers={"Accept-Language": "en"})
    browser.force_login(seeker.user)
    return browser


def tallies():
    return sorted(WaitTally.objects.values_list("outcome", "band", "searches", "seconds"))


def test_a_game_against_bots_keeps_the_place_and_ends_without_a_score_when_people_are_found(seekers):
    waiter, *others = seekers(3)
    assert waiter.post("match/practice")["code"] == "not_queued"
    waiter.join()
    search = waiter.post("match/practice")
    assert (search["status"], waiter.post("match/practice")["practice"]) == ("waiting", search["practice"])
    assert waiter.client.get(f"/api/v1/tables/{search['practice']}/").json()["practice"]

    *_, found = (other.join() for other in others)

    assert found["rated"]
    assert waiter.look()["table"] == waiter.post("match/practice")["table"] == found["table"]
    assert waiter.client.get("/api/v1/me/").json()["tables"] == [found["table"]]
    assert not LedgerEntry.objects.exists()


def test_the_page_can_stop_the_search_and_play_on(seekers):
    browser = browser_of(*seekers(1))
    url = browser.post("/match/practice/", {"choice": "classic.speed"}).url
    assert 'id="search"' in browser.get(url).text
    assert "search-progress" in browser.get("/match/strip/").text

    assert browser.post("/match/strip/").text == ""
    assert 'id="search"' not in browser.get(url).text
    assert (Ticket.objects.count(), Table.objects.get().status) == (0, "playing")


def test_a_lapsed_search_starts_again_at_the_same_table_but_never_at_somebody_elses(seekers, later):
    own, other = map(browser_of, seekers(2))
    url = own.post("/match/practice/", {"choice": "classic.speed"}).url
    again = f"/match/practice/{url.split('/')[2]}/"
    later(31)
    assert "search-again" in own.get("/match/strip/").text

    assert own.post(again, {"choice": "classic.speed"}).url == url != other.post(again, {"choice": "classic.speed"}).url
    assert "search-progress" in own.get("/match/strip/").text


def test_a_block_keeps_two_people_apart_whichever_of_them_made_it(seekers, later):
    first, second, third, fourth = seekers(4)
    block(third.user, first.user.pk)
    for person in (first, second, third):
        person.join()
        later(5)
    assert not Table.objects.exists()
    fourth.join()
    assert [each.look()["status"] for each in (first, second, third, fourth)] == ["matched"] * 2 + [
        "waiting",
        "matched",
    ]


def test_waits_are_tallied_by_how_they_end_and_kept_for_ninety_days(seekers, later):
    quitter, gone, loner, *people = seekers(6)
    quitter.join("chuxiong"), gone.join(variant="swap"), loner.join(variant="speed")
    people[0].join(), people[1].join()
    later(3)
    quitter.post("match/cancel")
    later(3)
    gone.look(), people[2].join()
    later(15)
    loner.post("match/bots")
    later(30)
    expected = [("bots", 20, 1, 21), ("left", 2, 1, 3), ("left", 5, 1, 6), ("people", 0, 1, 0), ("people", 5, 2, 12)]
    assert tallies() == expected

    for person in seekers(3):
        person.join()
    assert sum(searches for outcome, band, searches, _ in tallies() if (outcome, band) == ("people", 0)) == 4
    with time_machine.travel(timezone.now() + timedelta(days=91)):
        clean_up()
    assert tallies() == []
