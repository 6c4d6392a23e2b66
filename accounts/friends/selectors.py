"""A user's friends, requests and blocks. A barred account is left out of the lists for as long as it is barred."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.common.prepared import Prepared
from accounts.friends.models import REQUEST_LIFE, Block, FriendRequest, Friendship, Relation
from accounts.models import User


def friend_ids(user: User) -> set[int]:
    """One query. There are at most a few hundred."""
    return {pk for (pk,) in _friend_ids.rows(user.pk)}


def friendships_of(user: User) -> QuerySet[Friendship]:
    return Friendship.objects.filter(user=user, friend__is_active=True).select_related("friend")


def requests_to(user: User) -> QuerySet[FriendRequest]:
    """The requests that the user has yet to answer."""
    return _unanswered(user.pk, timezone.now() - REQUEST_LIFE).select_related("sender")


def count_requests_to(user: User) -> int:
    return len(_unanswered_ids.rows(user.pk, timezone.now() - REQUEST_LIFE))


def requests_from(user: User) -> QuerySet[FriendRequest]:
    """The requests that, for all the user knows, are yet to be answered."""
    requests = _open_requests(timezone.now() - REQUEST_LIFE)
    return requests.filter(sender=user, recipient__is_active=True).select_related("recipient")


def expired_requests() -> QuerySet[FriendRequest]:
    return FriendRequest.objects.filter(created_at__lte=timezone.now() - REQUEST_LIFE)


def blocks_of(user: User) -> QuerySet[Block]:
    return Block.objects.filter(user=user).select_related("blocked")


def relation(user: User, other_id: int) -> Relation:
    return relations(user, [other_id])[other_id]


def relations(user: User, other_ids: Collection[int]) -> dict[int, Relation]:
    """What each of these people is to the user. The number of queries is constant."""
    found = dict.fromkeys(other_ids, Relation.NONE)
    sources = (  # a later one overrides an earlier one
        (Relation.ASKED, requests_from(user), "recipient"),
        (Relation.ASKING, requests_to(user), "sender"),
        (Relation.FRIEND, friendships_of(user), "friend"),
        (Relation.BLOCKED, blocks_of(user), "blocked"),
    )
    for kind, rows, field in sources:
        found |= dict.fromkeys(rows.filter(Q((f"{field}__in", other_ids))).values_list(field, flat=True), kind)
    return found | ({user.pk: Relation.SELF} if user.pk in found else {})


def _open_requests(since: datetime) -> QuerySet[FriendRequest]:
    return FriendRequest.objects.filter(withdrawn=False, created_at__gt=since)


def _unanswered(user_id: int, since: datetime) -> QuerySet[FriendRequest]:
    return _open_requests(since).filter(recipient=user_id, declined=False, sender__is_active=True)


@Prepared
def _unanswered_ids(user_id: int, since: datetime) -> QuerySet[FriendRequest, tuple[int]]:
    return _unanswered(user_id, since).values_list("pk")


@Prepared
def _friend_ids(user_id: int) -> QuerySet[Friendship, tuple[int]]:
    return Friendship.objects.filter(user=user_id, friend__is_active=True).values_list("friend")
