"""Joining a club, roles in it, and leaving it."""

import unicodedata

from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.clubs import selectors
from accounts.clubs.models import CODE_ALPHABET, MAX_NOTE_LENGTH, Application, Club, Membership, Role, RosterEntry
from accounts.clubs.services import clubs
from accounts.clubs.services.clubs import clean_text, locked
from accounts.clubs.signals import member_left
from accounts.common.errors import Conflict, Forbidden, Missing
from accounts.common.limits import guessing
from accounts.models import User
from accounts.sanctions.selectors import lock_active
from accounts.selectors import lock_account

# WAS: The ways into a club: walking in, applying, and being invited.


def add_member(club: Club, user: User) -> Membership:
    """Asks nobody's leave. Someone who is already a member keeps their role."""
    with locked(club) as current:
        selectors.require_not_closed(current)
        lock_active(user)
        club.applications.filter(user=user).delete()
        return Membership.objects.get_or_create(club=club, user=user)[0]


def invited_to(request: HttpRequest, typed: str) -> Club:
    """The club of an invitation code, or of a whole link."""
    last_part = unicodedata.normalize("NFKC", typed).partition("?")[0].strip().rstrip("/").rpartition("/")[2]
    code = "".join(letter for letter in last_part.upper() if letter in CODE_ALPHABET)
    return _guess(request, invite_code=code)


def opened_invitation(request: HttpRequest, club_id: str, code: str) -> Club:
    """Opening a link is a guess too, since the id of a findable club is no secret."""
    return _guess(request, pk=club_id, invite_code=code)


def _guess(request: HttpRequest, **fields: str) -> Club:
    with guessing(request, "club_code"):
        club = Club.objects.filter(**fields).first()
        if club is None:
            raise _bad_invitation()
    selectors.require_not_closed(club)
    return club


def _bad_invitation() -> Missing:
    message = _("This invitation is mistyped or has been replaced. Ask an organiser for the current one.")
    return Missing("invalid_invite_code", message)


def ask_to_join(club: Club, user: User, note: str = "") -> Membership | Application:
    """Joins an open club, and applies to one that admits by approval."""
    note = clean_text("note", note, MAX_NOTE_LENGTH)
    with locked(club) as current:
        if current.is_open or selectors.is_member(club.pk, user):
            return add_member(club, user)
        _require_findable(current)
        lock_active(user)
        return Application.objects.update_or_create(club=club, user=user, defaults={"note": note})[0]


def _require_findable(club: Club) -> None:
    selectors.require_not_closed(club)
    if not club.is_findable:
        raise Forbidden("invitation_required", _("This club is by invitation. Ask an organiser for the link."))


def answer(club: Club, by: User, user_id: int, *, approve: bool) -> None:
    with locked(club):
        selectors.require_staff(club, by)
        application = club.applications.filter(user=user_id).select_related("user").first()
        if application is None:
            raise Missing("no_such_application", _("That application has been answered or withdrawn."))
        application.delete()
        if approve and lock_account(user_id).is_active:
            add_member(club, application.user)


# WAS: Promoting, demoting, handing over, leaving and removing. A club has one owner until it closes.


def promote(club: Club, by: User, user_id: int) -> None:
    with locked(club):
        selectors.require_owner(club, by)
        _set_role(_fit_for_staff(_not_the_owner(member(club, user_id))), Role.ORGANISER)


def demote(club: Club, by: User, user_id: int) -> None:
    with locked(club):
        selectors.require_owner(club, by)
        _set_role(_not_the_owner(member(club, user_id)), Role.MEMBER)
        _void_slips(club, user_id)


def transfer(club: Club, by: User, user_id: int) -> None:
    """The old owner stays on as an organiser."""
    with locked(club):
        owner = selectors.require_owner(club, by)
        heir = _fit_for_staff(member(club, user_id))
        _set_role(owner, Role.ORGANISER)
        _set_role(heir, Role.OWNER)


def remove(club: Club, by: User, user_id: int) -> None:
    with locked(club):
        actor = selectors.require_staff(club, by)
        membership = _not_the_owner(member(club, user_id))
        if membership.is_staff and not actor.is_owner:
            raise Forbidden("not_club_owner", _("Only the club’s owner can remove an organiser."))
        _end(club, membership)


def leave(club: Club, user: User) -> None:
    """Also withdraws an application. Leaving twice is leaving once."""
    with locked(club) as current:
        club.applications.filter(user=user).delete()
        if membership := selectors.membership_of(club.pk, user):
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


# WAS: What becomes of a person's clubs when they delete their account.


def owned_by(user: User) -> QuerySet[Club]:
    """Not those that have closed, which need no owner."""
    return Club.objects.filter(closed_at=None, memberships__user=user, memberships__role=Role.OWNER).order_by("pk")


def has_an_heir(club: Club) -> bool:
    """Whether the owner could hand it over."""
    others = Membership.objects.filter(club=club).exclude(role=Role.OWNER)
    return others.filter(user__is_guest=False, user__is_active=True).exists()


def require_handed_over(user: User) -> None:
    """A club that somebody could take over must be handed over first."""
    for club in owned_by(user):
        if has_an_heir(club):
            message = _("You own the club “%(name)s”. Hand it over to another member first.") % {"name": club.name}
            raise Conflict("owner_must_transfer", message)


def leave_all(user: User) -> None:
    """Needs a transaction. The clubs that they still own close."""
    for club in owned_by(user):
        clubs.close(club, user)
    for club in Club.objects.filter(memberships__user=user).order_by("pk"):
        leave(club, user)
    user.club_applications.all().delete()
    RosterEntry.objects.filter(user=user).delete()
