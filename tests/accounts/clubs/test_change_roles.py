from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError, connection
from django.db.models import ProtectedError

from accounts.clubs.services.members import add_member, transfer
from accounts.clubs.signals import member_left
from accounts.common.errors import Forbidden


def test_the_owner_promotes_and_demotes(post, owner, player):
    assert post(owner, f"members/{player.pk}/promote").json()["role"] == "organiser"
    assert post(owner, f"members/{player.pk}/demote").json()["role"] == "member"


@pytest.mark.parametrize("action", ["promote", "demote", "transfer"])
def test_an_organiser_changes_no_roles(post, organiser, player, refusal, action):
    assert refusal(post(organiser, f"members/{player.pk}/{action}")) == (403, "not_club_owner")


def test_after_a_transfer_the_old_owner_is_an_organiser(browser_of, club, owner, player, roles):
    browser_of(owner).post(f"/clubs/{club.pk}/members/{player.pk}/transfer/")
    assert roles() == {"会长": "organiser", "牌友": "owner"}


def test_handing_over_to_oneself_changes_nothing(post, owner, roles):
    post(owner, f"members/{owner.pk}/transfer")
    assert roles() == {"会长": "owner"}


@pytest.mark.parametrize("route", ["leave", "members/{}/remove", "members/{}/demote", "members/{}/promote"])
def test_the_owner_must_hand_over_first(post, owner, refusal, route):
    assert refusal(post(owner, route.format(owner.pk))) == (409, "owner_must_transfer")


@pytest.mark.parametrize("action", ["promote", "transfer"])
def test_neither_an_outsider_nor_a_guest_can_run_the_club(post, club, owner, member, guest, refusal, action):
    add_member(club, guest)
    assert refusal(post(owner, f"members/{member.pk}/{action}")) == (404, "no_such_member")
    assert refusal(post(owner, f"members/{guest.pk}/{action}")) == (409, "member_not_signed_up")


def test_an_organiser_removes_members_but_not_staff(post, owner, organiser, player, roles):
    statuses = [post(organiser, f"members/{each.pk}/remove").status_code for each in (owner, organiser, player)]
    assert statuses == [409, 403, 204]
    assert roles() == {"会长": "owner", "管理员": "organiser"}


def test_the_database_refuses_a_second_owner(club, player):
    with pytest.raises(IntegrityError):
        club.memberships.filter(user=player).update(role="owner")


def test_an_owners_account_cannot_be_deleted_from_under_the_club(club, owner):
    with pytest.raises(ProtectedError):
        owner.delete()


@pytest.mark.django_db(transaction=True)
def test_of_two_transfers_at_once_only_one_happens(club, owner, organiser, player, roles):
    def hand_to(heir):
        try:
            transfer(club, owner, heir.pk)
        except Forbidden:
            return "refused"
        finally:
            connection.close()
        return "done"

    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(hand_to, [organiser, player])) == ["done", "refused"]
    assert list(roles().values()).count("owner") == 1


def test_other_apps_hear_of_a_departure_after_the_commit(
    post, club, owner, organiser, player, django_capture_on_commit_callbacks
):
    heard = []

    def listen(club, user, **_):
        heard.append((club, user))

    member_left.connect(listen)
    with django_capture_on_commit_callbacks(execute=True):
        post(player, "leave")
        post(player, "leave")
        post(owner, f"members/{organiser.pk}/remove")
        assert heard == []
    member_left.disconnect(listen)
    assert heard == [(club, player), (club, organiser)]
