from datetime import timedelta
from typing import Final

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

REQUEST_LIFE: Final = timedelta(days=30)


class Relation(models.TextChoices):
    """What another person is to a user, as far as that user may know."""

    NONE = "none"
    SELF = "self"
    FRIEND = "friend"
    ASKED = "asked"  # the user has sent them a request
    ASKING = "asking"  # they have sent the user one
    BLOCKED = "blocked"  # by the user


class Friendship(models.Model):
    """Two friends have two rows, one for each direction, so that a list of friends is one range of an index."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    friend = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "friend"], name="one_friendship_per_pair"),
            models.CheckConstraint(condition=~Q(user=F("friend")), name="nobody_befriends_themselves"),
        ]

    def __str__(self) -> str:
        return f"user {self.user_id} has the friend {self.friend_id}"


class FriendRequest(models.Model):
    """A request that has not been accepted. It stays for `REQUEST_LIFE` even if it is withdrawn or declined.

    So it still counts towards the sender's daily limit, and asking again does not trouble the recipient again.
    """

    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    recipient = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    withdrawn = models.BooleanField(default=False)
    declined = models.BooleanField(default=False)  # the sender is not told, and sees it as still open

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sender", "recipient"], name="one_request_per_pair"),
            models.CheckConstraint(condition=~Q(sender=F("recipient")), name="nobody_asks_themselves"),
        ]

    def __str__(self) -> str:
        return f"user {self.sender_id} asks {self.recipient_id}"


class Block(models.Model):
    """`user` gets no chat, request or invitation from `blocked`, nor meets them in quick match. They are not told."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    blocked = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "blocked"], name="one_block_for_each_pair"),
            models.CheckConstraint(condition=~Q(user=F("blocked")), name="no_block_of_oneself"),
        ]

    def __str__(self) -> str:
        return f"user {self.user_id} blocks {self.blocked_id}"
