"""Promoting, demoting, handing over, leaving and removing. A club has one owner until it closes."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.clubs import access
from accounts.clubs.models import Club, Membership, Role
from accounts.clubs.services.locking import locked
from accounts.clubs.signals import member_left
from accounts.models import User
from accounts.site.errors import Conflict, Forbidden, Missing
from accounts.site.transactions import lock_account


def promote(club: Club, by: User, user_id: int) -> None:
    with locked(club):
        access.require_owner(club, by)
        _set_role(_fit_for_staff(_not_the_owner(member(club, user_id))), Role.ORGANISER)


def demote(club: Club, by: User, user_id: int) -> None:
    with locked(club):
        access.require_owner(club, by)
        _set_role(_not_the_owner(member(club, user_id)), Role.MEMBER)
        _void_slips(club, user_id)


def transfer(club: Club, by: User, user_id: int) -> None:
    """The old owner stays on as an organiser."""
    with locked(club):
        owner = access.require_owner(club, by)
        heir = _fit_for_staff(member(club, user_id))
        _set_role(owner, Role.ORGANISER)
        _set_role(heir, Role.OWNER)


def remove(club: Club, by: User, user_id: int) -> None:
    with locked(club):
        actor = access.require_staff(club, by)
        membership = _not_the_owner(member(club, user_id))
        if membership.is_staff and not actor.is_owner:
            raise Forbidden("not_club_owner", _("Only the club’s owner can remove an organiser."))
        _end(club, membership)


def leave(club: Club, user: User) -> None:
    """Also withdraws an application. Leaving twice is leaving once."""
    with locked(club) as current:
        club.applications.filter(user=user).delete()
        if membership := access.membership_of(club.pk, user):
            _end(club, membership if current.closed_at else _not_the_owner(membership))


def member(club: Club, user_id: int) -> Membership:
    membership = club.memberships.filter(user=user_id).select_related("user").first()
    if membership is None:
        raise Missing("no_such_member", _("That person is not a member of this club."))
    return membership


def _not_the_owner(membership: Membership) -> Membership:
    if membership.is_owner:
        raise Conflict(
            "owner_must_transfer", _("A club always has an owner. Hand it over to someone else first, or close it.")
        )
    return membership


def _fit_for_staff(membership: Membership) -> Membership:
    """An account from a roster is a guest too, and until it is claimed any organiser can print a way into it."""
    user = lock_account(membership.user_id)
    if user.is_guest or not user.is_active:
        message = _("They must log in and set a username and a password before they can help run the club.")
        raise Conflict("member_not_signed_up", message)
    return membership


def _set_role(membership: Membership, role: Role) -> None:
    membership.role = role
    membership.save(update_fields=["role"])


def _end(club: Club, membership: Membership) -> None:
    user = membership.user
    membership.delete()
    _void_slips(club, user.pk)
    transaction.on_commit(lambda: member_left.send(Club, club=club, user=user), robust=True)


def _void_slips(club: Club, user_id: int) -> None:
    """Their own, and those that they printed: a copy would let them back in under another name."""
    club.roster.filter(Q(user=user_id) | Q(slip_issuer=user_id), claimed_at=None).update(slip_digest="")
