"""The lists that both the pages and the API show."""

from django.db.models import Count, F, QuerySet

from accounts.clubs.models import Admission, Announcement, Application, Club, Membership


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
