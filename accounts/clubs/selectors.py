"""Reading clubs: who may do what, the lists that pages and the API show, and links to share.

A club's *staff* are its owner and its organisers. They have nothing to do with the site's staff.
"""

from collections import Counter
from collections.abc import Iterable

from django.contrib.auth.models import AnonymousUser
from django.db.models import Count, F, QuerySet
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.clubs.models import STAFF_ROLES, Admission, Announcement, Application, Club, Membership, Role
from accounts.common.errors import Conflict, Forbidden, Missing
from accounts.models import User

AnyUser = User | AnonymousUser | None  # anyone, logged in or not


def membership_of(club_id: str, user: AnyUser) -> Membership | None:
    return _memberships(club_id, user).select_related("club").first()


def is_member(club_id: str, user: AnyUser) -> bool:
    return _memberships(club_id, user).exists()


def is_staff(club_id: str, user: AnyUser) -> bool:
    """Whether the user is the club's owner or an organiser. A closed club has no staff."""
    return _memberships(club_id, user).filter(role__in=STAFF_ROLES, club__closed_at=None).exists()


def require_member(club: Club, user: AnyUser) -> Membership:
    membership = membership_of(club.pk, user)
    if membership is None:
        raise Forbidden("not_a_member", _("Only members of this club can do that."))
    return membership


def require_staff(club: Club, user: AnyUser) -> Membership:
    membership = membership_of(club.pk, user)
    if membership is None or not membership.is_staff:
        raise Forbidden("not_club_staff", _("Only the club’s owner and organisers can do that."))
    require_not_closed(membership.club)
    return membership


def require_owner(club: Club, user: AnyUser, *, even_if_closed: bool = False) -> Membership:
    membership = membership_of(club.pk, user)
    if membership is None or not membership.is_owner:
        raise Forbidden("not_club_owner", _("Only the club’s owner can do that."))
    if not even_if_closed:
        require_not_closed(membership.club)
    return membership


def require_not_closed(club: Club) -> None:
    if club.closed_at:
        raise Conflict("club_closed", _("This club has closed."))


def get_club(club_id: str, *, lock: bool = False) -> Club:
    """Raises `Missing` if there is no such club."""
    clubs = Club.objects.select_for_update(no_key=True) if lock else Club.objects.all()
    # PostgreSQL would raise on a NUL.
    club = clubs.filter(pk=club_id).first() if club_id.isalnum() else None
    if club is None:
        raise Missing("no_such_club", _("There is no such club."))
    return club


def clubs_of(user: AnyUser) -> QuerySet[Club]:
    if user is None or user.pk is None:
        return Club.objects.none()
    return Club.objects.filter(pk__in=Membership.objects.filter(user=user.pk).values("club")).order_by("created_at")


def members_of(club: Club) -> QuerySet[User]:
    return User.objects.filter(memberships__club=club).order_by("pk")


def member(club: Club, user_id: int) -> Membership:
    """The membership of the user with this id. Raises `Missing` if there is none."""
    membership = club.memberships.filter(user=user_id).select_related("user").first()
    if membership is None:
        raise Missing("no_such_member", _("That person is not a member of this club."))
    return membership


def owned_by(user: User) -> QuerySet[Club]:
    """The clubs that the user owns, except closed ones, which need no owner."""
    return Club.objects.filter(closed_at=None, memberships__user=user, memberships__role=Role.OWNER).order_by("pk")


def can_be_handed_over(club: Club) -> bool:
    """Whether the club has another member who could become its owner."""
    others = club.memberships.exclude(role=Role.OWNER)
    return others.filter(user__is_guest=False, user__is_active=True).exists()


def findable(search: str = "") -> QuerySet[Club]:
    """The clubs that the directory lists."""
    clubs = Club.objects.filter(closed_at=None).exclude(admission=Admission.INVITATION)
    return clubs.filter(name__icontains=_clean_search(search))


def with_member_count(clubs: QuerySet[Club]) -> QuerySet[Club]:
    return clubs.annotate(member_count=Count("memberships"))


def largest_first(clubs: QuerySet[Club]) -> QuerySet[Club]:
    return with_member_count(clubs).order_by(F("member_count").desc(), "created_at")


def memberships(club: Club, search: str = "") -> QuerySet[Membership]:
    return club.memberships.filter(user__display_name__icontains=_clean_search(search)).select_related("user")


def applications(club: Club) -> QuerySet[Application]:
    return club.applications.select_related("user").order_by("pk")


def announcements(club: Club) -> QuerySet[Announcement]:
    return club.announcements.select_related("author").order_by("-pk")


def invitation_url(request: HttpRequest, club: Club) -> str:
    return request.build_absolute_uri(reverse("clubs:invitation", args=[club.pk, club.invite_code]))


def slip_url(request: HttpRequest, code: str) -> str:
    return request.build_absolute_uri(reverse("clubs:slip", args=[code]))


def is_localhost(request: HttpRequest) -> bool:
    """Whether the site was opened as localhost. Invitation and slip links would then not work on other phones."""
    domain, _port = split_domain_port(request.get_host())
    return domain in ("localhost", "[::1]", "0.0.0.0") or domain.startswith("127.")


def tell_apart(users: Iterable[User], club: Club | None, *, for_staff: bool) -> dict[int, str]:
    """Returns a label for each user's id. It is just the display name, unless someone in `users` or the club shares it.

    For a shared name, the club's staff see the roster's remark after it. Everyone else sees the user's id, which is the
    same on every page and reveals nothing private. This makes at most two queries.
    """
    wanted = {user.pk: user.display_name for user in users}
    names = dict(wanted)
    if club:
        members = club.memberships.filter(user__display_name__in=set(wanted.values()))
        names.update(members.values_list("user", "user__display_name"))
    name_counts = Counter(names.values())
    shared = [pk for pk, name in names.items() if name_counts[name] > 1]
    remarks = dict(club.roster.filter(user__in=shared).values_list("user", "note")) if club and for_staff else {}
    remark_counts = Counter((names[pk], remark) for pk, remark in remarks.items())

    def label(pk: int, name: str) -> str:
        if name_counts[name] == 1:
            return name
        remark = remarks.get(pk)
        if not remark:
            return f"{name} #{pk}"
        remarked = pgettext("namesakes", "%(name)s (%(remark)s)") % {"name": name, "remark": remark}
        return remarked if remark_counts[name, remark] == 1 else f"{remarked} #{pk}"

    return {pk: label(pk, name) for pk, name in wanted.items()}


def _memberships(club_id: str, user: AnyUser) -> QuerySet[Membership]:
    if user is None or user.pk is None:
        return Membership.objects.none()
    return Membership.objects.filter(club=club_id, user=user.pk)


def _clean_search(search: str) -> str:
    return search.replace("\0", "").strip()[:100]
