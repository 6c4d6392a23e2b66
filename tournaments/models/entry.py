import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from tournaments.models.tournament import Tournament


def draw_lot() -> int:
    return secrets.randbits(31)


class Entry(models.Model):
    """A person in a tournament. The row outlives a withdrawal, so that coming back resets nothing."""

    class Status(models.TextChoices):
        REGISTERED = "registered", pgettext_lazy("entry", "Registered")
        WAITING = "waiting", pgettext_lazy("entry", "On the waiting list")
        CHECKED_IN = "checked_in", pgettext_lazy("entry", "Checked in")  # only these are paired
        WITHDRAWN = "withdrawn", pgettext_lazy("entry", "Withdrawn")
        DROPPED = "dropped", pgettext_lazy("entry", "Dropped as absent")
        ELIMINATED = "eliminated", pgettext_lazy("entry", "Eliminated")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="tournament_entries")
    status = models.CharField(max_length=16, choices=Status)
    registered_at = models.DateTimeField(default=timezone.now)  # orders the waiting list
    checked_in_at = models.DateTimeField(null=True)  # the latest time; someone on the waiting list may check in too
    withdrawn_by_organiser = models.BooleanField(default=False)  # then only an organiser can bring them back
    lot = models.PositiveIntegerField(default=draw_lot)
    ranked = models.BooleanField(default=False)  # from their first seat or bye
    cut_after = models.PositiveSmallIntegerField(null=True)  # a round's number

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="one_entry_per_person")]

    def __str__(self) -> str:
        return f"user {self.user_id} in {self.tournament_id}"
