"""A day's standings: everybody's, or those of a club or of one person's friends."""

from typing import Final, NamedTuple

from django.db.models import Count, Q, QuerySet

from accounts.clubs.models import Club, Membership
from accounts.clubs.selectors import require_member
from accounts.friends.selectors import friend_ids
from accounts.models import User
from tournaments.daily.models import Day, Try

PAGE_SIZE: Final = 50
MAX_PAGE: Final = 10_000

EVERYBODY: Final = Q()


class Place(NamedTuple):
    rank: int  # equal scores share one
    user: User
    score: int


class Standings(NamedTuple):
    places: list[Place]  # one page of them
    players: int
    own: Place | None  # the viewer's, on whichever page it is
    has_more: bool


def friends_of(user: User | None) -> Q:
    return Q(user__in={user.pk, *friend_ids(user)} if user else ())


def members_of(club: Club, viewer: User | None) -> Q:
    """A club's standings are for its members."""
    require_member(club, viewer)
    return Q(user__in=Membership.objects.filter(club=club).values("user"))


def ranked_tries(day: Day) -> QuerySet[Try]:
    """Best first, and among equals the one who began first."""
    people = Q(user__is_guest=False, user__is_bot=False, user__is_active=True)
    return Try.objects.filter(people, day=day, score__isnull=False, scouted=False).order_by("-score", "pk")


def standings(day: Day | None, own: Try | None, among: Q = EVERYBODY, *, page: int = 1) -> Standings:
    if day is None:
        return Standings([], 0, None, has_more=False)
    tries, own_score = ranked_tries(day).filter(among), (own and own.score) or 0
    skipped = (page - 1) * PAGE_SIZE
    shown = [(each.user, each.score or 0) for each in tries.select_related("user")[skipped : skipped + PAGE_SIZE]]
    top_score = shown[0][1] if shown else 0
    counts = tries.aggregate(
        players=Count("pk"),
        above_page=Count("pk", filter=Q(score__gt=top_score)),
        above_own=Count("pk", filter=Q(score__gt=own_score)),
        own=Count("pk", filter=Q(pk=own.pk if own else 0)),
    )
    ranks = {top_score: counts["above_page"] + 1}  # a tie may have begun on an earlier page
    return Standings(
        places=[Place(ranks.setdefault(score, n), user, score) for n, (user, score) in enumerate(shown, skipped + 1)],
        players=counts["players"],
        own=Place(counts["above_own"] + 1, own.user, own_score) if own and counts["own"] else None,
        has_more=counts["players"] > page * PAGE_SIZE,
    )
