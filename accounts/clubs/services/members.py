"""Joining a club, changing roles in it, and leaving it. A club has exactly one owner until it closes."""

import unicodedata

from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.clubs import selectors
from accounts.clubs.models import CODE_ALPHABET, MAX_NOTE_LENGTH, Application, Club, Membership, Role, RosterEntry
from accounts.clubs.services.clubs import clean_text, close, locked
from accounts.clubs.signals import application_approved, member_left
from accounts.common.errors import Conflict, Forbidden, Missing
from accounts.common.limits import limit_guesses
from accounts.models import User
from accounts.sanctions.selectors import require_not_muted
from accounts.sanctions.services import lock_active
from accounts.selectors import lock_account


def add_member(club: Club, user: User) -> Membership:
    """Adds the user without any permission check. Someone who is already a member keeps their role."""
    with locked(club) as current:
        selectors.require_not_closed(current)
        lock_active(user)
        club.applications.filter(user=user).delete()
        return Membership.objects.get_or_create(club=club, user=user)[0]


def club_with_code(request: HttpRequest, typed: str) -> Club:
    """Finds the club from a typed invitation code, or from a pasted invitation link."""
    last_part = unicodedata.normalize("NFKC", typed).partition("?")[0].strip().rstrip("/").rpartition("/")[2]
    code = "".join(letter for letter in last_part.upper() if letter in CODE_ALPHABET)
    return _find_by_invitation(request, invite_code=code)


def club_with_link(request: HttpRequest, club_id: str, code: str) -> Club:
    """Finds the club from an opened invitation link."""
    return _find_by_invitation(request, pk=club_id, invite_code=code)


def ask_to_join(club: Club, user: User, note: str = "", *, tournament: str = "") -> Membership | Application:
    """Joins the club if it is open, or applies to it if it admits by approval."""
    note = clean_text("note", note, MAX_NOTE_LENGTH)
    with locked(club) as current:
        if current.is_open or selectors.is_member(club.pk, user):
            return add_member(club, user)
        _require_findable(current)
        if note:
            require_not_muted(user)
        lock_active(user)
        fields = {"note": note, "tournament": tournament} if tournament else {"note": note}
        return Application.objects.update_or_create(club=club, user=user, defaults=fields)[0]


def answer_application(club: Club, by: User, user_id: int, *, approve: bool) -> None:
    with locked(club):
        selectors.require_staff(club, by)
        application = club.applications.filter(user=user_id).select_related("user").first()
        if application is None:
            raise Missing("no_such_application", _("That application has been answered or withdrawn."))
        application.delete()
        if approve and lock_account(user_id).is_active:
            add_member(club, application.user)
            transaction.on_commit(lambda: application_approved.send(Club, application=application), robust=True)


def promote(club: Club, by: User, user_id: int) -> None:
    with locked(club):
        selectors.require_owner(club, by)
        _set_role(_require_signed_up(_require_not_owner(selectors.member(club, user_id))), Role.ORGANISER)


def demote(club: Club, by: User, user_id: int) -> None:
    with locked(club):
        selectors.require_owner(club, by)
        _set_role(_require_not_owner(selectors.member(club, user_id)), Role.MEMBER)
        _void_slips(club, user_id)


def transfer(club: Club, by: User, user_id: int) -> None:
    """Makes another member the owner. The old owner becomes an organiser."""
    with locked(club):
        owner = selectors.require_owner(club, by)
        new_owner = _require_signed_up(selectors.member(club, user_id))
        _set_role(owner, Role.ORGANISER)
        _set_role(new_owner, Role.OWNER)


def remove(club: Club, by: User, user_id: int) -> None:
    with locked(club):
        actor = selectors.require_staff(club, by)
        membership = _require_not_owner(selectors.member(club, user_id))
        if membership.is_staff and not actor.is_owner:
            raise Forbidden("not_club_owner", _("Only the club’s owner can remove an organiser."))
        _end_membership(club, membership)


def leave(club: Club, user: User) -> None:
    """Leaves the club, or withdraws an application to it. Does nothing if the user has neither."""
    with locked(club) as current:
        club.applications.filter(user=user).delete()
        if membership := selectors.membership_of(club.pk, user):
            _end_membership(club, membership if current.closed_at else _require_not_owner(membership))


def require_handed_over(user: User) -> None:
    """Refuses to delete an account that owns a club which another member could take over."""
    for club in selectors.owned_by(user):
        if selectors.can_be_handed_over(club):
            message = _("You own the club “%(name)s”. Hand it over to another member first.") % {"name": club.name}
            raise Conflict("owner_must_transfer", message)


def leave_all(user: User) -> None:
    """Takes a deleted user out of every club, and closes the clubs that they own. Call it in a transaction."""
    for club in selectors.owned_by(user):
        close(club, user)
    for club in Club.objects.filter(memberships__user=user).order_by("pk"):
        leave(club, user)
    user.club_applications.all().delete()
    RosterEntry.objects.filter(user=user).delete()


def _find_by_invitation(request: HttpRequest, **fields: str) -> Club:
    """Wrong codes are rate-limited. That includes links, because the club's id in a link is no secret."""
    with limit_guesses(request, "club_code"):
        club = Club.objects.filter(**fields).first()
        if club is None:
            message = _("This invitation is mistyped or has been replaced. Ask an organiser for the current one.")
            raise Missing("invalid_invite_code", message)
    selectors.require_not_closed(club)
    return club


def _require_findable(club: Club) -> None:
    selectors.require_not_closed(club)
    if not club.is_findable:
        raise Forbidden("invitation_required", _("This club is by invitation. Ask an organiser for the link."))


def _require_not_owner(membership: Membership) -> Membership:
    if membership.is_owner:
        raise Conflict(
            "owner_must_transfer", _("A club always has an owner. Hand it over to someone else first, or close it.")
        )
    return membership


def _require_signed_up(membership: Membership) -> Membership:
    """A guest cannot be staff, because any organiser could print a slip and log in as a roster's guest."""
    user = lock_account(membership.user_id)
    if user.is_guest or not user.is_active:
        message = _("They must log in and set a username and a password before they can help run the club.")
        raise Conflict("member_not_signed_up", message)
    return membership


def _set_role(membership: Membership, role: Role) -> None:
    membership.role = role
    membership.save(update_fields=["role"])


def _end_membership(club: Club, membership: Membership) -> None:
    user = membership.user
    membership.delete()
    _void_slips(club, user.pk)
    transaction.on_commit(lambda: member_left.send(Club, club=club, user=user), robust=True)


def _void_slips(club: Club, user_id: int) -> None:
    """Voids the user's own slip and those that they printed, or they could use a copy to log in as somebody else."""
    club.roster.filter(Q(user=user_id) | Q(slip_issuer=user_id), claimed_at=None).update(slip_digest="")
