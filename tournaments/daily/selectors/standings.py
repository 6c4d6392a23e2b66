"""A day's standings: everybody's, or those of a club or of one person's friends."""

from typing import Final, NamedTuple

from django.db.models import Count, F, Q, QuerySet, Window
from django.db.models.functions import Rank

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
    counts = tries.aggregate(
        players=Count("pk"),
        better=Count("pk", filter=Q(score__gt=own_score)),
        own=Count("pk", filter=Q(pk=own.pk if own else 0)),
    )
    # The ranks come first, with only ids: computing them over whole rows of users takes several times as long.
    ranks = tries.values_list(Window(Rank(), order_by=F("score").desc()), "user", "score")
    rows = list(ranks[(page - 1) * PAGE_SIZE : page * PAGE_SIZE])
    users = User.objects.in_bulk([user_id for _rank, user_id, _score in rows])
    return Standings(
        places=[Place(rank, users[user_id], score) for rank, user_id, score in rows],
        players=counts["players"],
        own=Place(counts["better"] + 1, own.user, own_score) if own and counts["own"] else None,
        has_more=counts["players"] > page * PAGE_SIZE,
    )
