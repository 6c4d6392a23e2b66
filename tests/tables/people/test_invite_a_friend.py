import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.clubs.services.clubs import create_club
from accounts.friends import services as friends
from accounts.models import User
from accounts.services import deletion
from tables.live import presence
from tables.models import Table
from tables.people.models import Invitation
from tables.services import directing, rooms, seating

TERMS = rooms.Terms(rules={"game": "classic"})


class Person:
    def __init__(self, user, client):
        self.user, self.id, self.client, self.browser = user, str(user.pk), client, Client()
        self.browser.force_login(user)

    def read(self, route):
        return self.client.get(f"/api/v1/{route}/").json()["results"]

    def invite(self, other, **more):
        return self.client.post("/api/v1/friends/invitations/", {"user": other.id, **more}).json()

    def answer(self, answer, table_id):
        return self.client.post(f"/api/v1/friends/invitations/{answer}/", {"table": table_id})

    def banner(self):
        return self.browser.get("/tournaments/call/").text


@pytest.fixture
def person(transactional_db, make_user, api_client):
    """`person()`, or `person(friend_of=another)`."""

    def make(name=None, friend_of=None, **fields):
        user = make_user(name, **fields)
        if friend_of:
            friends.ask(user, friend_of.user.pk)
            friends.accept(friend_of.user, user.pk)
        return Person(user, api_client(user))

    return make


@pytest.fixture
def pair(person):
    return (host := person("host")), person("pal", friend_of=host, is_guest=True)


def test_only_friends_see_who_is_online(pair, person, wait):
    host, pal = pair
    busy, away, asker = person("busy", friend_of=host), person("away", friend_of=host), person()
    friends.ask(asker.user, host.user.pk)
    presence.mark_on_site([away.user.pk])
    wait(60)
    rooms.play_bots(busy.user, TERMS)
    presence.mark_on_site([each.user.pk for each in (host, pal, busy, asker)])
    listed = [(each["user"]["display_name"], each["status"]) for each in host.read("friends")]
    assert listed == [("pal", "online"), ("busy", "playing"), ("away", "offline")]
    assert asker.read("friends") == []
    assert "data-status" not in asker.browser.get("/friends/").text


def test_table_mates_are_those_who_were_dealt_in_latest_first(pair, person):
    host, pal = pair
    old, pest, gone, idle = (person(name) for name in ("old", "pest", "gone", "idle"))
    for others in ([old, pal], [pest, gone], [pal, None], [None, None]):
        directing.open_table(TERMS, [host.user, *(each and each.user for each in others)])
    seating.join(rooms.open_room(host.user, TERMS).table.id, idle.user)
    friends.block(host.user, pest.user.pk)
    deletion.delete(gone.user)
    listed = [(each["user"]["display_name"], each["relation"]) for each in host.read("me/table-mates")]
    assert listed == [("pal", "friend"), ("old", "none")]


def test_one_tap_opens_a_room_in_the_last_mode_and_the_next_friend_is_asked_to_the_same(pair, person):
    host, pal = pair
    third = person(friend_of=host)
    rooms.play_bots(host.user, rooms.Terms(rules={"game": "classic", "mode": "speed"}))
    table_id = host.invite(pal)["table"]
    assert host.invite(pal)["table"] == host.invite(third)["table"] == table_id
    assert [(each["user"]["id"], each["table"]) for each in pal.read("friends/invitations")] == [(host.id, table_id)]

    snapshot = pal.answer("accept", table_id).json()
    assert (snapshot["seat"], snapshot["rules"]["mode"], snapshot["visibility"]) == (1, "speed", "unlisted")
    assert pal.answer("accept", table_id).json()["seat"] == 1
    assert (pal.read("friends/invitations"), host.invite(pal)["code"]) == ([], "already_seated")


def test_an_invitation_needs_a_friend_and_a_seat_that_they_may_take(pair, person):
    host, pal = pair
    club_room = rooms.Terms(rules=TERMS.rules, club_id=create_club(host.user, "牌友会").pk)
    tables = [
        rooms.open_room(person().user, TERMS),
        rooms.open_room(host.user, club_room),
        rooms.play_bots(host.user, TERMS),
    ]
    codes = [host.invite(pal, table=live.table.id)["code"] for live in tables]
    assert codes == ["not_seated", "members_only", "table_full"]
    assert host.invite(person())["code"] == "not_a_friend"
    assert host.invite(pal, table="nowhere")["code"] == "no_such_table"
    assert not Invitation.objects.exists()


@pytest.mark.parametrize("cause", ["time", "full", "host left", "blocked", "blocker", "banned"])
def test_an_invitation_ends_when_it_can_no_longer_be_taken_up(pair, person, wait, cause):
    host, pal = pair
    table_id = host.invite(pal)["table"]
    seating.join(table_id, person().user)
    assert table_id in pal.banner()
    {
        "time": lambda: wait(601),
        "full": lambda: seating.add_bots(table_id, host.user),
        "host left": lambda: seating.leave(table_id, host.user),
        "blocked": lambda: friends.block(pal.user, host.user.pk),
        "blocker": lambda: friends.block(host.user, pal.user.pk),
        "banned": lambda: User.objects.filter(pk=host.id).update(is_active=False),
    }[cause]()
    assert (pal.banner(), pal.answer("accept", table_id).json()["code"]) == ("", "invitation_ended")


def test_someone_who_declines_is_left_in_peace_for_a_while(pair, wait):
    host, pal = pair
    pal.answer("decline", host.invite(pal)["table"])
    assert (host.invite(pal)["code"], pal.banner()) == ("invitation_declined", "")
    wait(121)
    assert host.invite(pal)["table"] in pal.banner()


def test_the_banner_puts_an_invitation_before_bots_and_after_people(pair, person):
    host, pal = pair
    table_id = host.invite(pal)["table"]
    rooms.play_bots(pal.user, TERMS)
    assert f"/friends/join/{table_id}/" in pal.banner()
    with_people = directing.open_table(TERMS, [pal.user, person().user, None]).table
    assert with_people.get_absolute_url() in pal.banner()


def test_a_visitor_asks_from_a_profile_as_a_guest_and_stays_on_the_site(person):
    host, visitor = person(), Client()
    for back, expected in ((f"/players/{host.id}/",) * 2, ("//example.org/", "/friends/"), ("nowhere", "/friends/")):
        assert visitor.post("/friends/change/?step=ask", {"user": host.id, "next": back}).url == expected
    assert [each["user"]["is_guest"] for each in host.read("friends/requests")] == [True]
    assert "1 个好友申请" in host.browser.get("/").text


def test_the_page_takes_as_many_queries_for_many_people_as_for_few(person):
    host, counts = person(), []
    for _ in range(3):
        pal, asker, asked = person(friend_of=host), person(), person()
        friends.ask(asker.user, host.user.pk)
        friends.ask(host.user, asked.user.pk)
        directing.open_table(TERMS, [host.user, pal.user, asker.user])
        presence.mark_on_site([pal.user.pk])
        with CaptureQueriesContext(connection) as queries:
            assert asked.user.display_name in host.browser.get("/friends/").text
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_deleting_an_account_deletes_its_invitations(pair):
    host, pal = pair
    host.invite(pal)
    deletion.delete(pal.user)
    assert (Invitation.objects.count(), Table.objects.count()) == (0, 1)
