"""A hand, the log of its moves, and the ledger entries that it pays out."""

from typing import Any, Final

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from engine.proof import prove
from engine.record import encode
from tables.models.table import Table

MAX_REQUEST_ID: Final = 128


class Hand(models.Model):
    """One deal. It stores all that is needed to replay it, even if the table or the default rules change later."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="hands", db_index=False)
    deal_number = models.PositiveIntegerField()  # from 1, redeals included
    # It counts from 1. A redeal has the same number as the deal that follows it.
    number = models.PositiveSmallIntegerField(_("Number at its table"))
    format = models.PositiveSmallIntegerField()
    rules = models.JSONField()
    deal = models.JSONField()
    players = models.JSONField()  # by seat: {"user", "bot"}
    seed = models.CharField(max_length=64)
    client_randomness = models.JSONField(default=list)  # by seat; empty if the deal has no proof
    shuffle_version = models.PositiveSmallIntegerField()
    dealt_at = models.DateTimeField(_("Dealt"), default=timezone.now)

    ended_at = models.DateTimeField(_("Ended"), null=True)
    scores = models.JSONField(null=True)
    counts = models.BooleanField(default=True)  # false for a redeal
    released = models.BooleanField(default=False)  # until this is true, nobody sees the hidden cards
    voided = models.BooleanField(default=False)
    settled_at = models.DateTimeField(_("Settled"), null=True)

    class Meta:
        verbose_name = pgettext_lazy("admin section", "Hand")
        verbose_name_plural = pgettext_lazy("admin section", "Hands")
        constraints = [
            models.UniqueConstraint(fields=["table", "deal_number"], name="one_hand_per_deal"),
            models.CheckConstraint(condition=Q(released=False) | Q(ended_at__isnull=False), name="released_once_over"),
        ]
        indexes = [
            models.Index(fields=["ended_at"], condition=Q(counts=True), name="hands_by_end"),
            models.Index(fields=["ended_at"], condition=Q(settled_at=None), name="hands_unsettled"),
        ]

    def __str__(self) -> str:
        return f"{self.table_id} deal {self.deal_number}"

    @property
    def has_proof(self) -> bool:
        return bool(self.client_randomness)

    def record(self) -> dict[str, Any]:
        """The hand in the format of `engine.record`. It holds every card, so show it only if the hand is released."""
        proved = self.released and self.has_proof
        return {
            "format": self.format,
            "rules": self.rules,
            "deal": self.deal,
            **({"proof": encode(prove(self.seed, self.client_randomness))} if proved else {}),
            "actions": [{"seat": move.seat, **move.action} for move in self.moves.all()],
            "scores": self.scores,
            "counts": self.counts,
            "voided": self.voided,
            "number": self.number,
            "players": self.players,
            "dealt_at": self.dealt_at,
            "ended_at": self.ended_at,
        }


class Move(models.Model):
    """One action in a hand's log. Moves are only ever added, never changed."""

    class Source(models.TextChoices):
        PLAYER = "player"
        BOT = "bot"
        AUTO_PLAY = "auto_play"
        TIME_OUT = "time_out"

    hand = models.ForeignKey(Hand, models.CASCADE, related_name="moves", db_index=False)
    sequence = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()
    action = models.JSONField()
    source = models.CharField(max_length=16, choices=Source)
    # "table:user:request id", which identifies a retry even in a later hand. Null where no request made the move.
    request_key = models.CharField(max_length=MAX_REQUEST_ID + 40, null=True, blank=True, unique=True)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["sequence"]
        constraints = [models.UniqueConstraint(fields=["hand", "sequence"], name="one_move_at_a_time")]

    def __str__(self) -> str:
        return f"hand {self.hand_id} move {self.sequence}"


class LedgerEntry(models.Model):
    """The points that one seat won or lost. A hand's entries sum to zero. A correction adds new entries."""

    class Kind(models.TextChoices):
        SCORE = "score", pgettext_lazy("ledger", "Score")
        REVERSAL = "reversal", pgettext_lazy("ledger", "Reversal")

    hand = models.ForeignKey(Hand, models.PROTECT, related_name="entries", db_index=False)
    seat = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="entries")  # null: a bot
    kind = models.CharField(_("Kind"), max_length=16, choices=Kind, default=Kind.SCORE)
    amount = models.BigIntegerField()
    made_at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name = _("Ledger entry")
        verbose_name_plural = _("Ledger")
        constraints = [
            models.UniqueConstraint(fields=["hand", "seat", "kind"], name="a_hand_settles_once"),
        ]

    def __str__(self) -> str:
        return f"hand {self.hand_id} seat {self.seat}: {self.amount:+}"
