"""Who may do what in a club. A `user` here may be a stranger."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.clubs.models import STAFF_ROLES, Club, Membership
from accounts.models import User
from accounts.site.errors import Conflict, Forbidden, Missing

Visitor = User | AnonymousUser | None


def membership_of(club_id: str, user: Visitor) -> Membership | None:
    return _memberships(club_id, user).select_related("club").first()


def is_member(club_id: str, user: Visitor) -> bool:
    return _memberships(club_id, user).exists()


def is_staff(club_id: str, user: Visitor) -> bool:
    """The owner or an organiser, unless the club has closed. Being staff of the site gives no rights in a club."""
    return _memberships(club_id, user).filter(role__in=STAFF_ROLES, club__closed_at=None).exists()


def require_member(club: Club, user: Visitor) -> Membership:
    membership = membership_of(club.pk, user)
    if membership is None:
        raise Forbidden("not_a_member", _("Only members of this club can do that."))
    return membership


def require_staff(club: Club, user: Visitor) -> Membership:
    membership = membership_of(club.pk, user)
    if membership is None or not membership.is_staff:
        raise Forbidden("not_club_staff", _("Only the club’s owner and organisers can do that."))
    require_not_closed(membership.club)
    return membership


def require_owner(club: Club, user: Visitor, *, even_if_closed: bool = False) -> Membership:
    membership = membership_of(club.pk, user)
    if membership is None or not membership.is_owner:
        raise Forbidden("not_club_owner", _("Only the club’s owner can do that."))
    if not even_if_closed:
        require_not_closed(membership.club)
    return membership


def require_not_closed(club: Club) -> None:
    if club.closed_at:
        raise Conflict("club_closed", _("This club has closed."))


def club_or_missing(club_id: str, *, lock: bool = False) -> Club:
    clubs = Club.objects.select_for_update(no_key=True) if lock else Club.objects.all()
    # PostgreSQL would raise on a NUL.
    club = clubs.filter(pk=club_id).first() if club_id.isalnum() else None
    if club is None:
        raise Missing("no_such_club", _("There is no such club."))
    return club


def clubs_of(user: Visitor) -> QuerySet[Club]:
    if user is None or user.pk is None:
        return Club.objects.none()
    return Club.objects.filter(pk__in=Membership.objects.filter(user=user.pk).values("club")).order_by("created_at")


def members_of(club: Club) -> QuerySet[User]:
    return User.objects.filter(memberships__club=club).order_by("pk")


def _memberships(club_id: str, user: Visitor) -> QuerySet[Membership]:
    if user is None or user.pk is None:
        return Membership.objects.none()
    return Membership.objects.filter(club=club_id, user=user.pk)
