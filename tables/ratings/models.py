"""What is worked out from the ledger, so that no page has to walk a history."""

from django.conf import settings
from django.db import models
from django.db.models import Q

from tables.models import Hand
from tables.ratings.skill import NEWCOMER


class Role(models.TextChoices):
    LANDLORD = "landlord"
    FARMER = "farmer"


class Posting(models.Model):
    """A hand whose ledger entries have changed. It is written with them, and deleted as they are counted."""

    hand = models.ForeignKey(Hand, models.CASCADE, related_name="+")
    rated = models.BooleanField(default=False)  # judged at once, since a guest may sign up later

    def __str__(self) -> str:
        return f"hand {self.hand_id}"


class CountedHand(models.Model):
    """Ids give the order in which hands are rated, live and in every rebuild."""

    hand = models.OneToOneField(Hand, models.CASCADE, related_name="counted")
    game = models.CharField(max_length=32)
    variant = models.CharField(max_length=32)
    rated = models.BooleanField()
    voided = models.BooleanField()
    edge = models.JSONField(null=True)  # the landlord's edge in this variant after the hand, as a `Skill`

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=Q(rated=True), name="ratings_order"),
            models.Index(fields=["game", "variant", "id"], condition=Q(rated=True), name="ratings_edges"),
        ]

    def __str__(self) -> str:
        return f"hand {self.hand_id}"


class Result(models.Model):
    """One person's part in a counted hand: a line of their history."""

    counted = models.ForeignKey(CountedHand, models.CASCADE, related_name="results")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="results", db_index=False)
    game = models.CharField(max_length=32)  # this and `rated` repeat the hand's, for the indexes
    rated = models.BooleanField()
    seat = models.PositiveSmallIntegerField()
    role = models.CharField(max_length=16, choices=Role, blank=True)  # blank where no landlord was found
    score = models.BigIntegerField()
    statistics = models.JSONField()
    skill = models.JSONField(null=True)  # after the hand, as a `Skill`; a voided hand hands on the one before
    change = models.IntegerField(null=True)  # of the rating as shown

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
    """Where a person stands in one game now."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="standings", db_index=False)
    game = models.CharField(max_length=32)
    rating = models.FloatField(default=NEWCOMER.rating)
    deviation = models.FloatField(default=NEWCOMER.deviation)
    rated_hands = models.PositiveIntegerField(default=0)
    provisional = models.BooleanField(default=True)
    tallies = models.JSONField(default=dict)  # over all hands, rated or not: see `tallies.share_of`

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_standing_per_game")]
        indexes = [
            models.Index(
                fields=["game", "provisional", "-rating", "user"], condition=Q(rated_hands__gt=0), name="ratings_board"
            )
        ]

    def __str__(self) -> str:
        return f"user {self.user_id} at {self.game}: {self.rating:.0f}"


class Bookmark(models.Model):
    """A single row. Whoever counts or rates holds its lock."""

    rate_from = models.BigIntegerField(null=True)  # the first counted hand whose ratings are owed, if any are

    def __str__(self) -> str:
        return f"rate from {self.rate_from}"

    def go_back_to(self, counted_id: int) -> None:
        self.rate_from = counted_id if self.rate_from is None else min(self.rate_from, counted_id)
