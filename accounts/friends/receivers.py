"""The part of friends and blocks in exporting, deleting and merging an account."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from accounts.friends import selectors
from accounts.friends.api.serializers import ChatBlockSerializer
from accounts.friends.models import Block, FriendRequest, Friendship
from accounts.models import User
from accounts.signals import GuestMerge, MergeStep, account_erasing, account_exporting, guest_merging


@receiver(account_exporting)
def _export_friends(user: User, **_: Any) -> dict[str, Any]:
    """It leaves out who has blocked the user, and who has declined their request."""
    friends, sent, received = selectors.friendships_of(user), selectors.requests_from(user), selectors.requests_to(user)
    return {
        "friends": [_exported(row.friend, row) for row in friends.order_by("pk")],
        "friend_requests_sent": [_exported(row.recipient, row) for row in sent.order_by("pk")],
        "friend_requests_received": [_exported(row.sender, row) for row in received.order_by("pk")],
        "chat_blocks": list(ChatBlockSerializer(selectors.blocks_of(user).order_by("pk"), many=True).data),
    }


@receiver(account_erasing)
def _erase_friends(user: User, **_: Any) -> None:
    Friendship.objects.filter(Q(user=user) | Q(friend=user)).delete()
    FriendRequest.objects.filter(Q(sender=user) | Q(recipient=user)).delete()
    Block.objects.filter(Q(user=user) | Q(blocked=user)).delete()


@receiver(guest_merging, sender=MergeStep.FRIENDS)
def _settle_contradictions(merge: GuestMerge, **_: Any) -> None:
    """The guest's rows are about to join the account's. A block ends a friendship, and either ends a request."""
    both = [merge.guest, merge.account]
    blocked = Block.objects.filter(user__in=both).values("blocked")
    blockers = Block.objects.filter(blocked__in=both).values("user")
    for others in (blocked, blockers):
        Friendship.objects.filter(Q(user__in=both, friend__in=others) | Q(user__in=others, friend__in=both)).delete()
    sent, received = FriendRequest.objects.filter(sender__in=both), FriendRequest.objects.filter(recipient__in=both)
    sent.filter(recipient__in=blocked).update(withdrawn=True)
    sent.filter(recipient__in=blockers).update(declined=True)
    received.filter(sender__in=blocked).update(declined=True)
    received.filter(sender__in=blockers).update(withdrawn=True)
    friends = Friendship.objects.filter(user__in=both).values("friend")
    (sent.filter(recipient__in=friends) | received.filter(sender__in=friends)).delete()


def _exported(person: User, row: Friendship | FriendRequest) -> dict[str, Any]:
    return {"user": str(person.pk), "name": person.display_name, "created_at": row.created_at}
