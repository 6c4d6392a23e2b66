"""A table, its seats and visitors, the plan of a tournament's table, and the pulse that measures outages."""

import secrets
from datetime import datetime
from typing import Final

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

MAX_HANDS: Final = 100
MAX_CLOCK: Final = 600
DEFAULT_HANDS: Final = 3
DEFAULT_CLOCK: Final = 30
PRACTICE_CLOCK: Final = 60  # longer, since bots do not mind waiting
NO_CLOCK: Final = 0  # see `Table.is_solo`
DEFAULT_BOT_LEVEL: Final = "normal"  # auto-play uses it too, so that walking away gains nothing


def new_table_id() -> str:
    """The id has 95 random bits, because anyone who knows it may open the table."""
    return get_random_string(16)


def new_seed() -> str:
    return secrets.token_hex(32)


class Work(models.TextChoices):
    """What the server must do next for a table. Each value is the name of a Celery task in `tables.tasks`."""

    BOT_TURN = "play_for_bot"
    TIME_OUT = "time_out"
    SETTLEMENT = "settle"
    NEXT_DEAL = "deal_next"
    CLOSING = "close_if_idle"
    ROOM_CHECK = "check_room"


class Closure(models.TextChoices):
    """Why a table closed before its last hand."""

    DESERTED = "deserted"  # every player had left
    IDLE = "idle"  # a room that never started
    CANCELLED = "cancelled"  # its tournament was cancelled
    ADMIN = "admin"
    EXPIRED = "expired"  # a solo table whose day was over


class Table(models.Model):
    """One sitting of several hands. Change it only through `tables.live.change`, which raises `version` each time."""

    class Status(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("table", "Waiting")
        PLAYING = "playing", pgettext_lazy("table", "Playing")
        FINISHED = "finished", pgettext_lazy("table", "Finished")

    class Visibility(models.TextChoices):
        UNLISTED = "unlisted", pgettext_lazy("table", "By link")
        PUBLIC = "public", pgettext_lazy("table", "Public")
        CLUB = "club", pgettext_lazy("table", "Club members")

    id = models.CharField(_("Table id"), primary_key=True, max_length=16, default=new_table_id, editable=False)
    # It is cleared when the table finishes, so that another room can use it.
    code = models.CharField(_("Room code"), max_length=6, blank=True)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    rules = models.JSONField()
    options = models.JSONField()
    hand_count = models.PositiveSmallIntegerField()
    clock = models.PositiveSmallIntegerField()  # seconds for a turn
    visibility = models.CharField(_("Open to"), max_length=16, choices=Visibility, default=Visibility.UNLISTED)
    # If it is set, only the club's members may enter.
    club = models.ForeignKey("clubs.Club", models.PROTECT, null=True, related_name="tables", verbose_name=_("Club"))
    script = models.JSONField(null=True)  # an `EventPlan` as JSON, at a tournament's table; see `event_plan`
    rated = models.BooleanField(_("Rated"), default=False)
    guided = models.BooleanField(default=False)  # its first deal is the game's lesson
    created_at = models.DateTimeField(_("Created"), default=timezone.now)

    status = models.CharField(_("Status"), max_length=16, choices=Status, default=Status.WAITING)
    paused = models.BooleanField(_("Paused"), default=False)
    held_for_maintenance = models.BooleanField(default=False)  # the next deal waits for maintenance to end
    abandoned = models.BooleanField(default=False)  # it closed before its last hand; `closure` says why
    closure = models.CharField(max_length=16, choices=Closure, blank=True)
    rulings = models.JSONField(default=list)  # each a `Ruling`, oldest first
    removed = models.JSONField(default=dict)  # by user id: when someone whom the host removed may sit again
    finished_at = models.DateTimeField(_("Ended"), null=True)
    hands_played = models.PositiveSmallIntegerField(default=0)
    next_first = models.PositiveSmallIntegerField(null=True)  # the seat that bids first in the next hand
    next_seed = models.CharField(max_length=64, default=new_seed)  # drawn early, so its hash can be shown first
    next_randomness = models.JSONField(default=dict)  # by user id: what players have added to that seed
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    rematch_visitors = models.JSONField(default=list)  # the ids of this room's visitors, who may follow to the rematch
    rematch_ready = models.JSONField(default=list)  # the ids of the users who are ready at the rematch

    version = models.PositiveIntegerField(default=0)
    turn = models.PositiveIntegerField(default=0)  # rises with each turn; clients send it back as `turn_id`
    waiting_since = models.DateTimeField(default=timezone.now)  # when the wait for a move, a deal or the start began
    deadline = models.DateTimeField(null=True)
    added_seconds = models.PositiveIntegerField(default=0)  # time that an organiser added and that is not used yet
    due_work = models.CharField(max_length=16, choices=Work, blank=True)
    due_at = models.DateTimeField(null=True)  # when the sweeper queues `due_work`

    class Meta:
        verbose_name = _("Table")
        verbose_name_plural = _("Tables")
        constraints = [models.UniqueConstraint(fields=["code"], condition=~Q(code=""), name="one_table_per_code")]
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="tables_owed_work"),
            models.Index(fields=["status", "visibility", "created_at"], name="tables_lobby"),
            models.Index(fields=["created_at"], name="tables_by_creation"),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("tables:table", args=[self.id])

    @property
    def event_plan(self) -> "EventPlan | None":
        return msgspec.convert(self.script, EventPlan) if self.script else None

    @property
    def is_solo(self) -> bool:
        """Whether one person plays fixed deals here at their own pace, as in the daily.

        Only bots wait for them. So there is no clock, nobody is called, and leaving does not start auto-play.
        """
        return self.clock == NO_CLOCK

    @property
    def is_private(self) -> bool:
        """Whether this is a room that someone opened for invited friends. Tables that the site opens have no host."""
        return self.visibility == self.Visibility.UNLISTED and self.host_id is not None and self.script is None


class Seat(models.Model):
    """One seat of a table. The row exists even while the seat is empty."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seats")
    bot = models.CharField(max_length=16, blank=True)  # the bot's level, if a bot sits here
    kept_for = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")  # in a rematch
    ready = models.BooleanField(default=False)
    ready_for_deal = models.PositiveIntegerField(default=0)  # the deal for which the player chose not to wait
    auto_play = models.BooleanField(default=False)
    left = models.BooleanField(default=False)  # the player left during play, and the seat is still theirs
    locked = models.BooleanField(default=False)  # the player was withdrawn, and cannot end auto-play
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
        """Whether anybody may take the seat: it is empty, and not kept for someone."""
        return self.is_empty and self.kept_for_id is None

    @property
    def is_automatic(self) -> bool:
        return bool(self.bot) or self.auto_play

    @property
    def occupant(self) -> dict[str, str | None]:
        return {"user": str(self.user_id) if self.user_id else None, "bot": self.bot or None}


class Visitor(models.Model):
    """Someone who was let into a private room, with or without a seat. They may read its chat and its replays."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="visitors", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "user"], name="one_row_per_visitor")]

    def __str__(self) -> str:
        return f"user {self.user_id} at {self.table_id}"


class EventPlan(msgspec.Struct, frozen=True):
    """How a tournament or the daily wants one of its tables run. Such a table stays open even if everyone leaves."""

    first: int  # the seat that bids first in the first hand; each later hand moves on by one seat
    event_url: str
    event_name: str
    round: int = 0  # from 1; 0 at a table that was opened before it was stored
    rounds: int = 0  # 0 if the number is not known yet
    ends_at: datetime | None = None  # when the round's time limit runs out. Only shown: the tournament enforces it
    table_number: int = 0  # within the round, from 1; 0 at a table that was opened before it was stored
    redeals: int = 2  # the most in a row; after that, a deal that nobody bids on counts and scores nothing
    seeds: tuple[str, ...] = ()  # in hex, one for each hand, where the deals are fixed
    bot_seed: str = ""  # if set, bots always make the same move in the same position
    held: bool = False  # if true, spectators see nothing of a hand until `directing.release` is called


class Pulse(models.Model):
    """The last time at which players could reach one web process. See `tables.live.pulse`."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()
