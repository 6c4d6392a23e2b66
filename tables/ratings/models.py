"""Data derived from the ledger, so that no page has to read a player's whole history."""

from django.conf import settings
from django.db import models
from django.db.models import Q

from tables.models import Hand
from tables.ratings.skill import NEWCOMER
from tables.ratings.titles import Title, title_for


class Role(models.TextChoices):
    LANDLORD = "landlord"
    FARMER = "farmer"


class Posting(models.Model):
    """A queue item: this hand's ledger entries have changed. It is deleted when the hand is counted."""

    hand = models.ForeignKey(Hand, models.CASCADE, related_name="+")
    rated = models.BooleanField(default=False)  # decided when the hand ends, because a guest may sign up later

    def __str__(self) -> str:
        return f"hand {self.hand_id}"


class CountedHand(models.Model):
    """A hand that is included in histories and totals. Hands are always rated in the order of these ids."""

    hand = models.OneToOneField(Hand, models.CASCADE, related_name="counted")
    game = models.CharField(max_length=32)
    variant = models.CharField(max_length=32)
    rated = models.BooleanField()
    voided = models.BooleanField()
    edge = models.JSONField(null=True)  # a `Skill`: the landlord's advantage in this variant, after this hand

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=Q(rated=True), name="ratings_order"),
            models.Index(fields=["game", "variant", "id"], condition=Q(rated=True), name="ratings_edges"),
        ]

    def __str__(self) -> str:
        return f"hand {self.hand_id}"


class Result(models.Model):
    """One player's result in a counted hand. It is one line of their history."""

    counted = models.ForeignKey(CountedHand, models.CASCADE, related_name="results")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="results", db_index=False)
    game = models.CharField(max_length=32)  # this and `rated` are copied from the hand, for the indexes
    rated = models.BooleanField()
    seat = models.PositiveSmallIntegerField()
    role = models.CharField(max_length=16, choices=Role, blank=True)  # blank if the hand had no landlord
    score = models.BigIntegerField()
    statistics = models.JSONField()
    skill = models.JSONField(null=True)  # a `Skill`, after this hand; a voided hand repeats the previous one
    change = models.IntegerField(null=True)  # the change of the rounded rating
    title_level = models.PositiveSmallIntegerField(null=True)  # after this hand

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "counted"], name="one_result_per_hand")]
        indexes = [
            models.Index(fields=["user", "game", "counted"], name="ratings_history"),
            models.Index(fields=["user", "game", "counted"], condition=Q(rated=True), name="ratings_chart"),
        ]

    def __str__(self) -> str:
        return f"user {self.user_id}: {self.score:+}"

    @property
    def rating(self) -> int | None:
        return round(self.skill[0]) if self.skill else None


class Standing(models.Model):
    """A player's current rating and totals in one game."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="standings", db_index=False)
    game = models.CharField(max_length=32)
    rating = models.FloatField(default=NEWCOMER.rating)
    deviation = models.FloatField(default=NEWCOMER.deviation)
    rated_hands = models.PositiveIntegerField(default=0)
    title_level = models.PositiveSmallIntegerField(default=0)  # the highest reached; read `title`
    provisional = models.BooleanField(default=True)
    tallies = models.JSONField(default=dict)  # totals of all hands, rated or not: see `services.results.totals_of`

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_standing_per_game")]
        indexes = [
            models.Index(
                fields=["game", "provisional", "-rating", "user"], condition=Q(rated_hands__gt=0), name="ratings_board"
            )
        ]

    def __str__(self) -> str:
        return f"user {self.user_id} at {self.game}: {self.rating:.0f}"

    @property
    def title(self) -> Title:
        return title_for(self.rating, self.rated_hands, self.title_level)


class RatingCursor(models.Model):
    """A single row that says where rating must continue. A process locks it while it counts or rates hands."""

    rate_from = models.BigIntegerField(null=True)  # the id of the first `CountedHand` to rate; null if up to date
    version = models.BigIntegerField(default=0)  # rises with each write under the lock

    def __str__(self) -> str:
        return f"rate from {self.rate_from}"

    def go_back_to(self, counted_id: int) -> None:
        self.rate_from = counted_id if self.rate_from is None else min(self.rate_from, counted_id)
