"""Reading clubs: who may do what, the lists that pages and the API show, and links to share."""

from collections import Counter
from collections.abc import Iterable

from django.contrib.auth.models import AnonymousUser
from django.db.models import Count, F, QuerySet
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.clubs.models import STAFF_ROLES, Admission, Announcement, Application, Club, Membership
from accounts.common.errors import Conflict, Forbidden, Missing
from accounts.models import User

Visitor = User | AnonymousUser | None


# WAS: Who may do what in a club. A `user` here may be a stranger.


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


# WAS: The lists that both the pages and the API show.


def findable(search: str = "") -> QuerySet[Club]:
    clubs = Club.objects.filter(closed_at=None).exclude(admission=Admission.INVITATION)
    return clubs.filter(name__icontains=_plain(search))


def counted(clubs: QuerySet[Club]) -> QuerySet[Club]:
    """Gives each club a `member_count`."""
    return clubs.annotate(member_count=Count("memberships"))


def largest_first(clubs: QuerySet[Club]) -> QuerySet[Club]:
    return counted(clubs).order_by(F("member_count").desc(), "created_at")


def memberships(club: Club, search: str = "") -> QuerySet[Membership]:
    return club.memberships.filter(user__display_name__icontains=_plain(search)).select_related("user")


def applications(club: Club) -> QuerySet[Application]:
    return club.applications.select_related("user").order_by("pk")


def announcements(club: Club) -> QuerySet[Announcement]:
    return club.announcements.select_related("author").order_by("-pk")


def _plain(search: str) -> str:
    return search.replace("\0", "").strip()[:100]


# WAS: The addresses that leave the site on paper or in a chat.


def invitation_url(request: HttpRequest, club: Club) -> str:
    return request.build_absolute_uri(reverse("clubs:invitation", args=[club.pk, club.invite_code]))


def slip_url(request: HttpRequest, code: str) -> str:
    return request.build_absolute_uri(reverse("clubs:slip", args=[code]))


def is_local(request: HttpRequest) -> bool:
    """Whether these addresses would lead a phone to itself, because the site was opened as localhost."""
    domain, _port = split_domain_port(request.get_host())
    return domain in ("localhost", "[::1]", "0.0.0.0") or domain.startswith("127.")


# WAS: Labels that tell apart people who have the same name.


def tell_apart(users: Iterable[User], club: Club | None, *, for_staff: bool) -> dict[int, str]:
    """A label for each user's id: the bare name, unless another of `users` or a member of the club has it too.

    Then the club's staff read the roster's remark after it, if that differs. Everybody else reads the user's id, which
    is the same on every page and says nothing private. Takes at most two queries.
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
