from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.common import json
from accounts.friends import selectors, services
from accounts.friends.models import Block, FriendRequest, Friendship
from accounts.models import User
from accounts.services import deletion
from accounts.services.merging import merge_guest
from accounts.signals import account_exporting, collect
from config.ops.cleanup import clean_up

ROUTES = {
    "ask": "friends/requests/",
    "accept": "friends/requests/accept/",
    "decline": "friends/requests/decline/",
    "withdraw": "friends/requests/withdraw/",
    "remove": "friends/remove/",
    "block": "chat/blocks/",
}


@pytest.fixture
def do(api_client):
    """`do(ann, "ask", bob)` returns the new relation, or the error's code."""

    def post(user, what, other):
        answer = api_client(user).post(f"/api/v1/{ROUTES[what]}", {"user": str(other.pk)}).json()
        return answer.get("relation") or answer.get("code")

    return post


@pytest.fixture
def requests_of(api_client):
    """The names in a user's lists of requests: those received, and those sent."""

    def read(user):
        pages = (api_client(user).get(f"/api/v1/friends/requests/{which}").json() for which in ("", "sent/"))
        return tuple([each["user"]["display_name"] for each in page["results"]] for page in pages)

    return read


@pytest.fixture
def pair(make_user):
    return make_user("ann"), make_user("bob", is_guest=True)


def befriend(one, other):
    services.ask(one, other.pk)
    services.accept(other, one.pk)


def test_a_friendship_needs_consent_and_either_may_end_it(pair, do, requests_of, api_client):
    ann, bob = pair
    assert do(ann, "ask", bob) == do(ann, "ask", bob) == "asked"
    assert do(ann, "accept", bob) == "no_such_request"
    assert (requests_of(ann), requests_of(bob)) == (([], ["bob"]), (["ann"], []))
    assert api_client(bob).get(f"/api/v1/users/{ann.pk}/relation/").json() == {"relation": "asking"}
    assert selectors.friend_ids(ann) == set()

    assert do(bob, "accept", ann) == do(bob, "accept", ann) == "friend"
    assert (selectors.friend_ids(ann), selectors.friend_ids(bob)) == ({bob.pk}, {ann.pk})
    assert requests_of(ann) == requests_of(bob) == ([], [])
    assert do(ann, "withdraw", bob) == "friend"  # a stale button

    assert do(bob, "remove", ann) == "none"
    assert selectors.friend_ids(ann) == set()


def test_two_who_ask_each_other_are_friends(pair, do):
    ann, bob = pair
    assert (do(ann, "ask", bob), do(bob, "ask", ann)) == ("asked", "friend")


def test_only_another_active_person_can_be_asked(pair, do, make_user):
    ann, _ = pair
    assert do(ann, "ask", ann) == "cannot_befriend_yourself"
    assert do(ann, "ask", User(pk=10**17)) == do(ann, "ask", make_user(is_active=False)) == "no_such_user"


def test_a_withdrawn_request_cannot_be_accepted_until_it_is_sent_again(pair, do):
    ann, bob = pair
    do(ann, "ask", bob)
    assert (do(ann, "withdraw", bob), do(bob, "accept", ann)) == ("none", "no_such_request")
    assert (do(ann, "ask", bob), do(bob, "accept", ann)) == ("asked", "friend")


@pytest.mark.parametrize("steps", [["ask", "decline"], ["ask", "block"], ["block", "ask"]])
def test_a_declined_or_blocked_sender_is_not_told_and_cannot_insist(pair, do, requests_of, steps):
    ann, bob = pair
    for step in steps:
        do(ann, step, bob) if step == "ask" else do(bob, step, ann)
    assert requests_of(ann) == ([], ["bob"])
    assert (do(ann, "withdraw", bob), do(ann, "ask", bob)) == ("none", "asked")
    assert requests_of(bob) == ([], [])


def test_someone_who_declined_may_change_their_mind(pair, do):
    ann, bob = pair
    do(ann, "ask", bob)
    do(bob, "decline", ann)
    assert (do(bob, "ask", ann), do(ann, "accept", bob)) == ("asked", "friend")


def test_a_block_ends_a_friendship(pair, do):
    ann, bob = pair
    befriend(ann, bob)
    do(ann, "block", bob)
    assert not Friendship.objects.exists()
    assert (do(ann, "ask", bob), selectors.relation(bob, ann.pk)) == ("blocked_by_you", "none")


def test_requests_are_limited_by_the_day_and_lapse_after_a_month(pair, do, make_user, monkeypatch, requests_of):
    monkeypatch.setattr(services, "REQUESTS_PER_DAY", 2)
    ann, bob = pair
    for other in (make_user(), make_user()):
        do(ann, "ask", other)
        do(ann, "withdraw", other)
    assert do(ann, "ask", bob) == "too_many_friend_requests"
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        assert do(ann, "ask", bob) == "asked"
    with time_machine.travel(timezone.now() + timedelta(days=32)):
        assert requests_of(bob) == ([], [])
        clean_up()
    assert not FriendRequest.objects.exists()


def test_a_full_list_takes_no_more_from_either_side(pair, do, make_user, monkeypatch):
    monkeypatch.setattr(services, "MAX_FRIENDS", 1)
    (ann, bob), eve = pair, make_user()
    do(ann, "ask", eve)
    befriend(ann, bob)
    assert do(eve, "accept", ann) == do(ann, "ask", make_user()) == "too_many_friends"


def test_an_export_lists_friends_and_a_deletion_ends_everything(pair, make_user):
    (ann, bob), eve = pair, make_user("eve")
    befriend(ann, bob)
    services.ask(eve, ann.pk)
    services.block(make_user(), ann.pk)
    export = json.plain(collect(account_exporting, ann))
    names = [[each["name"] for each in export[part]] for part in ("friends", "friend_requests_received", "chat_blocks")]
    assert names == [["bob"], ["eve"], []]
    deletion.delete(ann)
    assert not any(model.objects.exists() for model in (Friendship, FriendRequest, Block))


def test_a_guest_brings_their_friends_except_those_whom_a_block_parts(pair, make_user):
    account, guest = pair
    own, shared, blocked, blocker, asker = (make_user() for _ in range(5))
    for other in (account, own, shared, blocked, blocker):
        befriend(guest, other)
    befriend(account, shared)
    services.ask(own, account.pk)
    services.ask(asker, guest.pk)
    services.block(account, blocked.pk)
    services.block(blocker, account.pk)

    merge_guest(guest, account)

    pairs = set(Friendship.objects.values_list("user", "friend"))
    assert pairs == {(account.pk, own.pk), (own.pk, account.pk), (account.pk, shared.pk), (shared.pk, account.pk)}
    assert [request.sender for request in selectors.requests_to(account)] == [asker]
