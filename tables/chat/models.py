from typing import Final

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

MAX_REQUEST_ID: Final = 128


class Line(models.Model):
    """One chat message, at a table or in a club's lobby. It holds either a preset's code or typed text."""

    table = models.ForeignKey("tables.Table", models.CASCADE, null=True, related_name="+", db_index=False)
    club = models.ForeignKey("clubs.Club", models.CASCADE, null=True, related_name="+", db_index=False)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    seat = models.PositiveSmallIntegerField(null=True)  # the author's seat when the line was sent
    preset = models.CharField(max_length=32, blank=True)
    text = models.TextField(blank=True)
    request_id = models.CharField(max_length=MAX_REQUEST_ID, blank=True)
    said_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(table=None, club__isnull=False) | Q(table__isnull=False, club=None), name="table_or_lobby"
            ),
            models.CheckConstraint(
                condition=(Q(preset="") & ~Q(text="")) | (~Q(preset="") & Q(text="")), name="preset_or_text"
            ),
        ]
        indexes = [
            models.Index(fields=["table", "id"], name="chat_at_a_table"),
            models.Index(fields=["club", "id"], name="chat_in_a_lobby"),
            models.Index(fields=["author", "said_at"], name="chat_by_author"),
        ]

    def __str__(self) -> str:
        return self.preset or self.text


class Mute(models.Model):
    """`user` has turned off the chat of this table, or all chat if `table` is null."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    table = models.ForeignKey("tables.Table", models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "table"], name="one_mute_per_table"),
            models.UniqueConstraint(fields=["user"], condition=Q(table=None), name="one_mute_for_all_chat"),
        ]

    def __str__(self) -> str:
        return f"{self.user} mutes {self.table_id or 'all chat'}"
