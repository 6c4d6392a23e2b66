"""Who of a user's friends is online, whom they have played with lately, and who invites them."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Final, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet, TextChoices
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from accounts.common.prepared import Prepared
from accounts.friends.models import Friendship, Relation
from accounts.friends.selectors import count_requests_to, friend_ids, friendships_of, relations
from accounts.models import User
from tables.live import presence
from tables.models import Seat, Table
from tables.models.table import NO_CLOCK
from tables.people.models import INVITATION_LIFE, Invitation

_ONLINE_FOR: Final = timedelta(seconds=45)  # an open page is heard every 10 s; this allows for a look at WeChat
_TABLES_REMEMBERED: Final = 30
_MOST_TABLE_MATES: Final = 20


class Status(TextChoices):
    """In the order in which friends are listed."""

    ONLINE = "online", pgettext_lazy("friend", "Online")
    PLAYING = "playing", pgettext_lazy("friend", "In a game")
    OFFLINE = "offline", pgettext_lazy("friend", "Offline")


class Friend(NamedTuple):
    user: User
    status: Status


class TableMate(NamedTuple):
    user: User
    played_at: datetime
    relation: Relation


class News(NamedTuple):
    online: int  # friends
    requests: int


def news_for(user: User) -> News:
    """For the home page, which a crowd may open at once."""
    return News(len(_online_among(friend_ids(user))), count_requests_to(user))


def friends_of(user: User) -> list[Friend]:
    """Returns all the user's friends, in two queries at most. Only friends may be told who is online."""
    people = {friendship.friend_id: friendship.friend for friendship in friendships_of(user)}
    online = _online_among(people)
    in_play = Table.objects.filter(pk=OuterRef("table"), status=Table.Status.PLAYING, clock__gt=NO_CLOCK)
    playing = set(Seat.objects.filter(Exists(in_play), user__in=online, left=False).values_list("user", flat=True))
    friends = [
        Friend(person, Status.PLAYING if pk in playing else Status.ONLINE if pk in online else Status.OFFLINE)
        for pk, person in people.items()
    ]
    return sorted(friends, key=lambda each: (Status.values.index(each.status), each.user.display_name, each.user.pk))


def table_mates(user: User) -> list[TableMate]:
    """Returns the people at the user's latest tables, most recent first, without those whom the user has blocked."""
    others = Seat.objects.filter(user__is_active=True).exclude(user=user)
    dealt = Table.objects.filter(pk=OuterRef("table"), turn__gt=0)
    own = Seat.objects.filter(Exists(dealt), Exists(others.filter(table=OuterRef("table"))), user=user)
    tables = list(own.order_by("-pk").values_list("table", flat=True)[:_TABLES_REMEMBERED])
    seats = others.filter(table__in=tables).order_by("-table__created_at", "number")
    latest: dict[int, datetime] = {}
    for user_id, played_at in seats.values_list("user", "table__created_at"):
        latest.setdefault(user_id, played_at)
    people, related = User.objects.in_bulk(latest), relations(user, latest)
    mates = [TableMate(people[pk], played_at, related[pk]) for pk, played_at in latest.items()]
    return [mate for mate in mates if mate.relation != Relation.BLOCKED][:_MOST_TABLE_MATES]


def invitations_to(user: User) -> list[Invitation]:
    """Returns the invitations that the user can still accept, newest first. With none, it takes one cheap query."""
    ids = [pk for (pk,) in _open_invitations.rows(user.pk, timezone.now() - INVITATION_LIFE)]
    if not ids:
        return []
    return list(Invitation.objects.filter(pk__in=ids).select_related("sender", "table").order_by("-sent_at"))


def expired_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(sent_at__lt=timezone.now() - timedelta(days=1))


def _online_among(user_ids: Collection[int]) -> set[int]:
    since = timezone.now() - _ONLINE_FOR
    return {pk for pk, at in presence.last_on_site_of(user_ids).items() if at > since}


@Prepared
def _open_invitations(user_id: int, since: datetime) -> QuerySet[Invitation, tuple[int]]:
    """A block ends a friendship, so it ends their invitations too."""
    seats = Seat.objects.filter(table=OuterRef("table"))
    invitations = Invitation.objects.filter(recipient=user_id, sent_at__gt=since, declined_at=None)
    return invitations.filter(
        Exists(Friendship.objects.filter(user=user_id, friend=OuterRef("sender"))),
        Exists(seats.filter(user=OuterRef("sender"))),
        Exists(seats.filter(user=None, bot="")),
        ~Exists(seats.filter(user=user_id)),
        sender__is_active=True,
        table__status=Table.Status.WAITING,
    ).values_list("pk")
