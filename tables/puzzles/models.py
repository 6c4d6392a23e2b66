from django.conf import settings
from django.db import models
from django.utils import timezone


class Attempt(models.Model):
    """How a player's first try at a puzzle ended. Their rating is computed from these rows."""

    class Outcome(models.TextChoices):
        SOLVED = "solved"
        MISSED = "missed"  # a losing move, or a look at the solution
        HINTED = "hinted"  # it does not count

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="puzzle_attempts", db_index=False)
    puzzle = models.CharField(max_length=16)  # an id in the library
    puzzle_rating = models.PositiveSmallIntegerField()  # at the time, so that grading again changes nobody's rating
    outcome = models.CharField(max_length=16, choices=Outcome)
    ended_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "puzzle"], name="one_attempt_per_puzzle")]
        indexes = [models.Index(fields=["ended_at", "user"], name="attempts_by_end")]

    def __str__(self) -> str:
        return f"user {self.user_id} puzzle {self.puzzle}: {self.outcome}"
