"""The tournament's log."""

from typing import Final

from django.conf import settings
from django.db import models
from django.utils import timezone

from tournaments.models.round import RoundTable
from tournaments.models.tournament import Tournament

MAX_REASON: Final = 200


class Notice(models.Model):
    """One line of the log that players see. A score correction is stored only here, so it is always logged."""

    class Kind(models.TextChoices):
        # Rulings: an organiser makes them, with a reason. Tables show those that are also a `RulingKind`.
        STARTED = "started"
        PAUSED = "paused"
        RESUMED = "resumed"
        TIME_ADDED = "time_added"
        SUBSTITUTED = "substituted"
        HAND_VOIDED = "hand_voided"
        SCORE_CORRECTED = "score_corrected"
        CHECKED_IN = "checked_in"
        WITHDRAWN = "withdrawn"
        CANCELLED = "cancelled"
        ROUND_OPENED = "round_opened"
        FINISHED = "finished"
        ROUND_ADDED = "round_added"
        SHORTENED = "shortened"
        ROUND_MOVED = "round_moved"
        RESULT_CORRECTED = "result_corrected"
        RESULT_CLEARED = "result_cleared"
        SWAPPED = "swapped"
        ROUND_UNDONE = "round_undone"
        TEAMS_CHANGED = "teams_changed"
        PUBLISHED = "published"
        UNPUBLISHED = "unpublished"
        # An organiser changed the settings before the start.
        EDITED = "edited"
        MOVED = "moved"
        # The server writes these. "Field" means all the players.
        TOO_FEW_CAME = "too_few_came"
        TOO_FEW_REMAIN = "too_few_remain"
        DROPPED = "dropped"
        PLAYS_ELSEWHERE = "plays_elsewhere"
        FIELD_SILENT = "field_silent"
        FIELD_BACK = "field_back"
        WAIT_ENDED = "wait_ended"
        ROUND_WAITS = "round_waits"
        TIME_UP = "time_up"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=24, choices=Kind)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    reason = models.CharField(max_length=MAX_REASON, blank=True)
    made_at = models.DateTimeField(default=timezone.now)

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    substitute = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    table = models.ForeignKey(RoundTable, models.SET_NULL, null=True, related_name="+")
    hand_number = models.PositiveSmallIntegerField(null=True)
    amount = models.IntegerField(null=True)  # seconds, points, players or a round's number, depending on `kind`
    # What else its sentence needs. Never a user's id, which a merge would miss.
    details = models.JSONField(default=dict)
    # While a notice for all tables is still on its way to them: the number of the first that it has not reached.
    next_table = models.PositiveSmallIntegerField(null=True)

    def __str__(self) -> str:
        return f"{self.tournament_id}: {self.kind}"
