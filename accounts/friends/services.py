"""Asking for a friendship, answering, ending one, and blocking. Each of these is safe to repeat."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from math import ceil
from typing import Final

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import Conflict, Missing, Refused, Throttled
from accounts.common.transactions import write_transaction
from accounts.friends import selectors
from accounts.friends.models import Block, FriendRequest, Friendship, Relation
from accounts.friends.signals import friend_requested
from accounts.models import User
from accounts.sanctions.selectors import require_not_muted
from accounts.sanctions.services import lock_active

MAX_FRIENDS: Final = 300
REQUESTS_PER_DAY: Final = 30  # accepted ones do not count

_DAY: Final = timedelta(days=1)


def ask(user: User, other_id: int) -> None:
    """Sends a request. If the other has asked first, both have agreed, so they become friends."""
    if other_id == user.pk:
        raise Refused("cannot_befriend_yourself", _("You cannot add yourself as a friend."))
    with _both_locked(user, other_id) as other:
        if not other.is_active:
            raise _no_such_user()
        match selectors.relation(user, other_id):
            case Relation.BLOCKED:
                raise Conflict("blocked_by_you", _("You have blocked this person. Unblock them first."))
            case Relation.ASKING:
                _befriend(user, other)
            case Relation.NONE:
                _send_request(user, other)


def accept(user: User, sender_id: int) -> None:
    with _both_locked(user, sender_id) as sender:
        relation = selectors.relation(user, sender_id)
        if relation == Relation.ASKING:
            _befriend(user, sender)
        elif relation != Relation.FRIEND:
            raise Conflict("no_such_request", _("This request is no longer open."))


def decline(user: User, sender_id: int) -> None:
    with write_transaction():
        FriendRequest.objects.filter(sender=sender_id, recipient=user).update(declined=True)


def withdraw(user: User, recipient_id: int) -> None:
    with write_transaction():
        FriendRequest.objects.filter(sender=user, recipient=recipient_id).update(withdrawn=True)


def unfriend(user: User, other_id: int) -> None:
    with _both_locked(user, other_id):
        _end_friendship(user, other_id)


def block(user: User, other_id: int) -> Block:
    """It also ends their friendship, and their requests to each other."""
    if other_id == user.pk:
        raise Refused("cannot_block_yourself", _("You cannot block yourself."))
    with _both_locked(user, other_id):
        _end_friendship(user, other_id)
        decline(user, other_id)
        withdraw(user, other_id)
        return Block.objects.get_or_create(user=user, blocked_id=other_id)[0]


def unblock(user: User, other_id: int) -> None:
    with write_transaction():
        Block.objects.filter(user=user, blocked=other_id).delete()


@contextmanager
def _both_locked(user: User, other_id: int) -> Iterator[User]:
    """A transaction that yields the other person. It locks in the order of ids, so that it cannot deadlock."""
    with write_transaction():
        both = User.objects.filter(pk__in=[user.pk, other_id]).select_for_update(no_key=True).order_by("pk")
        other = {each.pk: each for each in both}.get(other_id)
        if other is None:
            raise _no_such_user()
        lock_active(user)
        yield other


def _send_request(user: User, other: User) -> None:
    require_not_muted(user)
    _require_room_for_a_friend(user)
    selectors.expired_requests().filter(sender=user).delete()
    if FriendRequest.objects.filter(sender=user, recipient=other).update(withdrawn=False):
        return
    _require_below_daily_limit(user)
    # A request to someone who has blocked the sender looks like any other, so that it does not reveal the block.
    is_blocked = Block.objects.filter(user=other, blocked=user).exists()
    FriendRequest.objects.create(sender=user, recipient=other, declined=is_blocked)
    if not is_blocked:
        transaction.on_commit(lambda: friend_requested.send_robust(FriendRequest, user=user, recipient=other))


def _befriend(user: User, other: User) -> None:
    _require_room_for_a_friend(user)
    if Friendship.objects.filter(user=other).count() >= MAX_FRIENDS:
        raise Conflict("too_many_friends", _("This person’s list of friends is full."))
    FriendRequest.objects.filter(Q(sender=user, recipient=other) | Q(sender=other, recipient=user)).delete()
    Friendship.objects.bulk_create([Friendship(user=user, friend=other), Friendship(user=other, friend=user)])


def _end_friendship(user: User, other_id: int) -> None:
    Friendship.objects.filter(Q(user=user, friend=other_id) | Q(user=other_id, friend=user)).delete()


def _require_room_for_a_friend(user: User) -> None:
    if Friendship.objects.filter(user=user).count() >= MAX_FRIENDS:
        message = _("You have %(count)d friends, which is the limit. Remove one first.") % {"count": MAX_FRIENDS}
        raise Conflict("too_many_friends", message)


def _require_below_daily_limit(user: User) -> None:
    now = timezone.now()
    today = FriendRequest.objects.filter(sender=user, created_at__gt=now - _DAY).order_by("-created_at")
    if oldest := today[REQUESTS_PER_DAY - 1 :].first():
        seconds = ceil((oldest.created_at + _DAY - now).total_seconds())
        message = _("You have sent many friend requests today. Try again tomorrow.")
        raise Throttled("too_many_friend_requests", message, seconds)


def _no_such_user() -> Missing:
    return Missing("no_such_user", _("There is no such person."))
