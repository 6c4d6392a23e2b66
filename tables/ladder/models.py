from django.conf import settings
from django.db import models

from tables.ladder.skill import PROVISIONAL_HANDS, Strength
from tables.models import Hand
from tables.ratings.skill import NEWCOMER, Skill


class Entrant(models.Model):
    """A bot account's rating in one game. `tables.ladder.skill` explains the second rating."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    game = models.CharField(max_length=32)
    rating = models.FloatField(default=NEWCOMER.rating)
    deviation = models.FloatField(default=NEWCOMER.deviation)
    hands = models.PositiveIntegerField(default=0)
    rating_alone = models.FloatField(default=NEWCOMER.rating)
    deviation_alone = models.FloatField(default=NEWCOMER.deviation)
    hands_by_level = models.JSONField(default=dict)  # how many it has played alone against each of the site's levels
    provisional = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_entrant_per_game")]
        indexes = [models.Index(fields=["game", "provisional", "-rating", "user"], name="ladder_order")]

    def __str__(self) -> str:
        return f"user {self.user_id} at {self.game}: {self.rating:.0f}"

    @property
    def hands_alone(self) -> int:
        return sum(self.hands_by_level.values())

    @property
    def strength(self) -> Strength:
        return Strength(Skill(self.rating, self.deviation), Skill(self.rating_alone, self.deviation_alone))

    def count_hand(self, level: str, after: Strength, *, times: int = 1) -> None:
        """`level` is empty for a hand among accounts, and `times` is -1 for a void."""
        self.rating, self.deviation = after.overall[:2]
        self.rating_alone, self.deviation_alone = after.alone[:2]
        self.hands += times
        if level:
            self.hands_by_level[level] = self.hands_by_level.get(level, 0) + times
        self.provisional = self.hands_alone < PROVISIONAL_HANDS


class RatingChange(models.Model):
    """What one hand did to an entrant. It is kept as long as the hand, so that a void can take it back."""

    hand = models.ForeignKey(Hand, models.CASCADE, related_name="+", db_index=False)
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    level = models.CharField(max_length=16, blank=True)  # of the site's bots at that table, if there were any
    rating = models.FloatField()
    rating_alone = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["hand", "entrant"], name="one_change_per_hand")]

    def __str__(self) -> str:
        return f"hand {self.hand_id}: {self.rating:+.0f}"
