"""A tournament, and its players' entries."""

import secrets
from datetime import UTC, datetime, timedelta
from typing import Final
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.clubs.models import Club
from engine.record import decode_rules
from tournaments.formats.catalog import FINALS, FORMATS, OLD_FORMATS, Format, with_final

MAX_NAME: Final = 60
MAX_PLACE: Final = 100
MAX_DESCRIPTION: Final = 2000
MAX_ROUNDS: Final = 30
MAX_TIME_LIMIT: Final = 600  # minutes
MAX_PLAYERS: Final = 10_000
MAX_BREAK: Final = 3600
DEFAULT_ROUNDS: Final = 4
DEFAULT_BREAK: Final = 30
CHECK_IN: Final = timedelta(minutes=30)


def new_tournament_id() -> str:
    return get_random_string(12)


def draw_lot() -> int:
    return secrets.randbits(31)


class Tournament(models.Model):
    """One tournament; a weekly series has one for each week. Change it only inside `services.schedule.locked`."""

    class Status(models.TextChoices):
        SCHEDULED = "scheduled", pgettext_lazy("tournament", "Not started")
        RUNNING = "running", pgettext_lazy("tournament", "In progress")
        FINISHED = "finished", pgettext_lazy("tournament", "Finished")
        CANCELLED = "cancelled", pgettext_lazy("tournament", "Cancelled")

    class FormatName(models.TextChoices):
        SWISS = "swiss", pgettext_lazy("tournament format", "Swiss")
        KNOCKOUT = "knockout", pgettext_lazy("tournament format", "Knockout")
        DUPLICATE = "duplicate", pgettext_lazy("tournament format", "Duplicate")

    class Spares(models.TextChoices):
        BYE = "bye", pgettext_lazy("spare players", "Get a bye")
        BOTS = "bots", pgettext_lazy("spare players", "Sit with bots")

    class Opponents(models.TextChoices):
        PEOPLE = "people", pgettext_lazy("opponents", "People against people")
        BOTS = "bots", pgettext_lazy("opponents", "Each against the same bots")

    class Venue(models.TextChoices):
        ONLINE = "online", pgettext_lazy("venue", "Online")
        CARDS = "cards", pgettext_lazy("venue", "Real cards")

    class RoundStart(models.TextChoices):
        AUTOMATIC = "automatic", pgettext_lazy("rounds start", "By themselves")
        BY_HAND = "by_hand", pgettext_lazy("rounds start", "When the organiser says")

    class FinalName(models.TextChoices):
        TABLE = "table", pgettext_lazy("final", "A final table")
        KNOCKOUT = "knockout", pgettext_lazy("final", "A knockout")

    id = models.CharField(primary_key=True, max_length=12, default=new_tournament_id, editable=False)
    # Null for a tournament of the whole site.
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="tournaments", verbose_name=_("Club"))
    name = models.CharField(_("Tournament"), max_length=MAX_NAME)
    description = models.TextField(blank=True, default="")
    place = models.CharField(max_length=MAX_PLACE, blank=True, default="")
    venue = models.CharField(max_length=16, choices=Venue, default=Venue.ONLINE)
    format = models.CharField(_("Format"), max_length=16, choices=FormatName)
    rules = models.JSONField()
    options = models.JSONField()
    round_count = models.PositiveSmallIntegerField()  # with those of the final
    hands_per_round = models.PositiveSmallIntegerField()
    clock = models.PositiveSmallIntegerField()
    break_seconds = models.PositiveSmallIntegerField()
    min_players = models.PositiveSmallIntegerField()
    max_players = models.PositiveSmallIntegerField(null=True)
    spares = models.CharField(max_length=16, choices=Spares)
    opponents = models.CharField(max_length=16, choices=Opponents)
    final = models.CharField(max_length=16, choices=FinalName, blank=True, default="")
    finalists = models.PositiveSmallIntegerField(default=0)
    final_rounds = models.PositiveSmallIntegerField(default=0)
    carry_scores = models.BooleanField(default=False)  # finalists start from their qualifying score, not from 0
    team_best = models.PositiveSmallIntegerField(null=True)  # how many members count for a team; null for all
    results_public = models.BooleanField(default=False)
    exhibition = models.BooleanField(default=False)  # every seat is auto-played, and nobody is dropped for it
    # True if it began before byes and voided hands earned the average, so that its standings do not change.
    old_ranking = models.BooleanField(default=False)
    created_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", verbose_name=_("Created by")
    )
    created_at = models.DateTimeField(default=timezone.now)

    starts_at = models.DateTimeField(_("Starts"))
    time_zone = models.CharField(max_length=64)
    weekly = models.BooleanField(_("Every week"), default=False)
    # The planned local date and time. An organiser, or summer time, may move `starts_at` for one week only.
    planned_date = models.DateField()
    planned_time = models.TimeField()
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="following")
    round_start = models.CharField(max_length=16, choices=RoundStart, default=RoundStart.AUTOMATIC)
    # By round number: the local time, in ISO format, of each round after the first that has a date of its own.
    round_dates = models.JSONField(default=dict)
    time_limit = models.PositiveSmallIntegerField(null=True)  # minutes for a round

    status = models.CharField(_("Status"), max_length=16, choices=Status, default=Status.SCHEDULED)
    paused = models.BooleanField(_("Paused"), default=False)
    paused_at = models.DateTimeField(null=True)
    silent_since = models.DateTimeField(null=True)  # set during an automatic pause for lost connections
    round_number = models.PositiveSmallIntegerField(default=0)  # of the latest round
    is_opening = models.BooleanField(default=False)  # some of that round's tables are still `TableBatch` rows
    round_ends_at = models.DateTimeField(null=True)  # set only during a round with a time limit
    is_time_up = models.BooleanField(default=False)  # the online tables have been told to play their last hand
    next_round_at = models.DateTimeField(null=True)  # set only during a break that ends by itself
    awaits_organiser = models.BooleanField(default=False)  # in a break that only an organiser ends
    check_in_from = models.DateTimeField(null=True)  # set only in a break after which everybody must check in again
    finished_at = models.DateTimeField(_("Ended"), null=True)
    ruling_count = models.PositiveIntegerField(default=0)  # it leaves out an organiser's check-ins and withdrawals
    version = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(null=True)  # when the sweep should next queue it

    class Meta:
        verbose_name = _("Tournament")
        verbose_name_plural = _("Tournaments")
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="tournaments_owed_work"),
            models.Index(fields=["club", "starts_at"], name="tournaments_calendar"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/tournaments/{self.id}/"

    @property
    def stage(self) -> tuple[object, ...]:
        """Its settings, state and rulings. Unlike `version`, this stays the same when players enter or withdraw."""
        fields = (field.attname for field in self._meta.concrete_fields)
        return tuple(getattr(self, name) for name in fields if name not in ("version", "due_at"))

    @property
    def format_rules(self) -> Format:
        """How the players are ranked now. That changes when a final begins."""
        qualifying = self.format_of(1)
        return with_final(qualifying, self.qualifying_rounds) if self.is_in_final else qualifying

    def format_of(self, round_number: int) -> Format:
        """How that round is played."""
        if self.is_final(round_number):
            return FINALS[self.final]
        return (OLD_FORMATS if self.old_ranking else FORMATS)[self.format]

    @property
    def qualifying_rounds(self) -> int:
        """The number of rounds before the final; all of them if there is none."""
        return self.round_count - self.final_rounds

    def is_final(self, round_number: int) -> bool:
        return bool(self.final) and round_number > self.qualifying_rounds

    @property
    def is_in_final(self) -> bool:
        return self.is_final(self.round_number)

    def finalists_among(self, players: int) -> int:
        """In a small field, as many as fill whole tables."""
        size = self.table_size
        return min(self.finalists, players // size * size or players)

    @property
    def is_cards(self) -> bool:
        return self.venue == self.Venue.CARDS

    @property
    def opens_by_hand(self) -> bool:
        return self.is_cards or self.round_start == self.RoundStart.BY_HAND

    @property
    def is_between_rounds(self) -> bool:
        return self.awaits_organiser or self.next_round_at is not None

    def date_of(self, round_number: int) -> datetime | None:
        """Returns when the round is planned, or None if it simply follows the one before."""
        if round_number == 1:
            return self.starts_at
        local = self.round_dates.get(str(round_number))
        return datetime.fromisoformat(local).replace(tzinfo=self.zone).astimezone(UTC) if local else None

    @property
    def time_left(self) -> timedelta | None:
        """What remains of the round's time limit. It stands still during a pause."""
        if self.round_ends_at is None:
            return None
        return max(self.round_ends_at - (self.paused_at or timezone.now()), timedelta())

    @property
    def seats_bots(self) -> bool:
        """Whether bots fill the next round's empty seats. They always do in an online final."""
        if self.is_final(self.round_number + 1):
            return not self.is_cards
        return self.spares == self.Spares.BOTS or self.opponents == self.Opponents.BOTS

    @property
    def table_size(self) -> int:
        game, rules = decode_rules(self.rules)
        return game.seats(rules)

    @property
    def min_players_to_play(self) -> int:
        """The fewest people with whom the next round can be played."""
        return 1 if self.seats_bots else self.table_size

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def check_in_opens_at(self) -> datetime:
        """Delaying the start does not close a check-in that has already opened."""
        if self.check_in_from:
            return self.check_in_from
        planned = datetime.combine(self.planned_date, self.planned_time, self.zone).astimezone(UTC)
        return min(planned, self.starts_at) - CHECK_IN

    @property
    def is_check_in_open(self) -> bool:
        return not self.is_over and (self.is_cards or timezone.now() >= self.check_in_opens_at)

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.CANCELLED)

    @property
    def takes_entries(self) -> bool:
        """Whether a new player may enter. After the start, that needs another round and a format without cuts."""
        if self.status == self.Status.RUNNING:
            return self.round_number < self.qualifying_rounds and self.format_rules.survivors is None
        return self.status == self.Status.SCHEDULED


class Entry(models.Model):
    """A player in a tournament. The row stays after a withdrawal, so that a returning player keeps their state."""

    class Status(models.TextChoices):
        REGISTERED = "registered", pgettext_lazy("entry", "Registered")
        WAITING = "waiting", pgettext_lazy("entry", "On the waiting list")
        CHECKED_IN = "checked_in", pgettext_lazy("entry", "Checked in")  # only these are paired
        WITHDRAWN = "withdrawn", pgettext_lazy("entry", "Withdrawn")
        DROPPED = "dropped", pgettext_lazy("entry", "Dropped as absent")
        ELIMINATED = "eliminated", pgettext_lazy("entry", "Eliminated")

    class TieBreak(models.TextChoices):
        WINS = "wins", pgettext_lazy("entry", "Out on hands won")
        OPPONENTS = "opponents", pgettext_lazy("entry", "Out on table-mates’ scores")
        LOT = "lot", pgettext_lazy("entry", "Out by lot")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="tournament_entries")
    status = models.CharField(max_length=16, choices=Status)
    registered_at = models.DateTimeField(default=timezone.now)  # orders the waiting list
    checked_in_at = models.DateTimeField(null=True)  # the latest check-in; also allowed on the waiting list
    withdrawn_by_organiser = models.BooleanField(default=False)  # then only an organiser can bring them back
    lot = models.PositiveIntegerField(default=draw_lot)  # a random number, the last tie-break
    ranked = models.BooleanField(default=False)  # true once they have been paired, or have substituted
    cut_after = models.PositiveSmallIntegerField(null=True)  # the round after which they were eliminated
    # The tie-break that eliminated them, if one did. It is stored because the figures change in later rounds.
    cut_by = models.CharField(max_length=16, choices=TieBreak, blank=True)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="one_entry_per_person")]

    def __str__(self) -> str:
        return f"user {self.user_id} in {self.tournament_id}"
