from datetime import timedelta
from typing import Final

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from tables.models import Table

INVITATION_LIFE: Final = timedelta(minutes=10)


class Invitation(models.Model):
    """One friend asks another to a room. A newer one between the same two replaces it."""

    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    recipient = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    sent_at = models.DateTimeField(default=timezone.now)
    declined_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sender", "recipient"], name="one_invitation_per_pair"),
            models.CheckConstraint(condition=~Q(sender=F("recipient")), name="nobody_invites_themselves"),
        ]

    def __str__(self) -> str:
        return f"user {self.sender_id} invites {self.recipient_id} to {self.table_id}"
