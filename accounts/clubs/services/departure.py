"""What becomes of a person's clubs when they delete their account."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.clubs.models import Club, Membership, Role, RosterEntry
from accounts.clubs.services import closing, roles
from accounts.models import User
from accounts.site.errors import Conflict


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
        closing.close(club, user)
    for club in Club.objects.filter(memberships__user=user).order_by("pk"):
        roles.leave(club, user)
    user.club_applications.all().delete()
    RosterEntry.objects.filter(user=user).delete()
