import secrets
from typing import Final

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from msgspec import Struct

MAX_HANDS: Final = 100
MAX_CLOCK: Final = 600
DEFAULT_HANDS: Final = 3
DEFAULT_CLOCK: Final = 30
PRACTICE_CLOCK: Final = 60  # longer, since bots do not mind waiting


def new_table_id() -> str:
    """95 bits: knowing the id is the invitation."""
    return get_random_string(16)


def new_seed() -> str:
    return secrets.token_hex(32)


class Work(models.TextChoices):
    """What the server owes a table. Each value names a task."""

    BOT_TURN = "play_for_bot"
    TIME_OUT = "time_out"
    SETTLEMENT = "settle"
    NEXT_DEAL = "deal_next"
    CLOSING = "close_if_idle"
    ROOM_CHECK = "check_room"


class Closure(models.TextChoices):
    """Why a table closed before its last hand."""

    DESERTED = "deserted"  # everyone had gone
    IDLE = "idle"  # a room that never started
    CANCELLED = "cancelled"  # with its event
    ADMIN = "admin"


class Table(models.Model):
    """Changed only through `tables.live.change`, which raises `version` each time."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        FINISHED = "finished"

    class Visibility(models.TextChoices):
        UNLISTED = "unlisted"
        PUBLIC = "public"
        CLUB = "club"

    id = models.CharField(primary_key=True, max_length=16, default=new_table_id, editable=False)
    code = models.CharField(max_length=6, blank=True)  # given back when the table finishes
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    rules = models.JSONField()
    options = models.JSONField()
    hand_count = models.PositiveSmallIntegerField()
    clock = models.PositiveSmallIntegerField()  # seconds for a turn
    visibility = models.CharField(max_length=16, choices=Visibility, default=Visibility.UNLISTED)
    club = models.ForeignKey("clubs.Club", models.PROTECT, null=True, related_name="tables")  # members only
    script = models.JSONField(null=True)  # a `Script`, at an event's table
    rated = models.BooleanField(default=False)
    guided = models.BooleanField(default=False)  # its first deal is the game's lesson
    created_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING)
    paused = models.BooleanField(default=False)
    held_for_maintenance = models.BooleanField(default=False)  # the next deal is overdue
    abandoned = models.BooleanField(default=False)
    closure = models.CharField(max_length=16, choices=Closure, blank=True)
    rulings = models.JSONField(default=list)  # each a `Ruling`, oldest first
    removed = models.JSONField(default=dict)  # by user id: the timestamp of when they may sit again
    finished_at = models.DateTimeField(null=True)
    hands_played = models.PositiveSmallIntegerField(default=0)
    next_first = models.PositiveSmallIntegerField(null=True)
    next_seed = models.CharField(max_length=64, default=new_seed)  # drawn a hand ahead, so that it can be committed to
    next_randomness = models.JSONField(default=dict)  # by user id: what players have added to that seed
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    rematch_visitors = models.JSONField(default=list)  # the ids of this room's visitors, who are invited to it
    rematch_ready = models.JSONField(default=list)  # the ids of the users who wait there

    version = models.PositiveIntegerField(default=0)
    turn = models.PositiveIntegerField(default=0)
    waiting_since = models.DateTimeField(default=timezone.now)  # for the present turn, next deal or start
    deadline = models.DateTimeField(null=True)
    added_seconds = models.PositiveIntegerField(default=0)  # by an organiser, while no person's clock was running
    due_work = models.CharField(max_length=16, choices=Work, blank=True)
    due_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["code"], condition=~Q(code=""), name="one_table_per_code")]
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="tables_owed_work"),
            models.Index(fields=["status", "visibility", "created_at"], name="tables_lobby"),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("tables:table", args=[self.id])

    @property
    def is_private(self) -> bool:
        """A room that somebody opened for the friends whom they invite. A table that the site made has no host."""
        return self.visibility == self.Visibility.UNLISTED and self.host_id is not None and self.script is None


class Seat(models.Model):
    """A table has a row for each of its seats, taken or not."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seats")
    bot = models.CharField(max_length=16, blank=True)  # its level
    kept_for = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")  # in a rematch
    ready = models.BooleanField(default=False)
    auto_play = models.BooleanField(default=False)
    left = models.BooleanField(default=False)
    locked = models.BooleanField(default=False)  # on auto-play, by an organiser who withdrew its player
    time_outs = models.PositiveSmallIntegerField(default=0)  # in a row
    total = models.BigIntegerField(default=0)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_row_per_seat"),
            models.UniqueConstraint(fields=["table", "user"], name="one_seat_per_person"),
            models.CheckConstraint(condition=Q(user=None) | Q(bot=""), name="person_or_bot"),
        ]

    def __str__(self) -> str:
        return f"{self.table_id} seat {self.number}"

    @property
    def is_empty(self) -> bool:
        return self.user_id is None and not self.bot

    @property
    def is_free(self) -> bool:
        """Anybody may take it."""
        return self.is_empty and self.kept_for_id is None

    @property
    def is_automatic(self) -> bool:
        return bool(self.bot) or self.auto_play

    @property
    def occupant(self) -> dict[str, str | None]:
        return {"user": str(self.user_id) if self.user_id else None, "bot": self.bot or None}


class Visitor(models.Model):
    """Someone who was let into a private room, with or without a seat. See `tables.selectors`."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="visitors", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "user"], name="one_row_per_visitor")]

    def __str__(self) -> str:
        return f"user {self.user_id} at {self.table_id}"


class Pulse(models.Model):
    """One row: when players could last reach the site."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()


class EventPlan(Struct, frozen=True):
    """How an event wants one of its tables run. Such a table plays all its hands, whoever stays."""

    first: int  # bids first in the first hand; then the next seat, and so on
    event_url: str
    event_name: str
    round: int = 0  # from 1; 0 at a table that was opened before rounds were noted
    rounds: int = 0  # 0 if the number is not known yet
    table_number: int = 0  # within the round, from 1; 0 at a table that was opened before it was stored
    redeals: int = 2  # in a row; the next deal that nobody bids on counts as a hand, scoring nothing
    seeds: tuple[str, ...] = ()  # in hex, one for each hand, where the deals are fixed
    bot_seed: str = ""  # with one, the same position always gets the same move
    held: bool = False  # hands stay unreleased, and spectators see nothing of them, until `directing.release`
