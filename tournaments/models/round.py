"""A round, its tables, and who sat where."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import get_random_string

from tables.models import Table
from tournaments.models.tournament import Tournament


def new_table_code() -> str:
    return get_random_string(12)


class Round(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()  # from 1
    stake = models.PositiveSmallIntegerField()
    deals_released = models.PositiveSmallIntegerField(default=0)  # only in a duplicate tournament
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="a_round_starts_once")]

    def __str__(self) -> str:
        return f"{self.tournament_id} round {self.number}"


class RoundTable(models.Model):
    """One of a round's tables. Online, it links to the `Table`. With real cards, this row is all there is of it."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="tables", db_index=False)
    number = models.PositiveSmallIntegerField()  # from 1; the leaders sit at table 1
    table = models.OneToOneField(Table, models.PROTECT, null=True, related_name="round_table")
    code = models.CharField(max_length=12, null=True, unique=True)  # noqa: DJ001  # the id of a real-card table
    scores = models.JSONField(null=True)  # a real-card table's, by seat, once they are in

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="one_table_per_number")]

    def __str__(self) -> str:
        return f"{self.round} table {self.number}"

    @property
    def public_id(self) -> str:
        """The id of its `Table`, or with real cards its code."""
        return self.table_id or self.code or ""


class TableBatch(models.Model):
    """Some tables of a round that are paired, but not open yet. The transaction that opens them deletes this row."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="batches")
    first_number = models.PositiveSmallIntegerField()  # of its first table
    # For each table, by seat: an entry's id, or null for a bot. An entry, unlike a user's id, stays valid in a merge.
    lineups = models.JSONField()

    class Meta:
        ordering = ["first_number"]

    def __str__(self) -> str:
        return f"{self.round} from table {self.first_number}"


class Placement(models.Model):
    """A player's seat in one round, or their bye. The row stays when a substitute takes the seat."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="placements", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    table = models.ForeignKey(RoundTable, models.CASCADE, null=True, related_name="placements")  # null: a bye
    seat = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "user"], name="one_place_per_round"),
            models.CheckConstraint(
                condition=Q(table=None, seat=None) | Q(table__isnull=False, seat__isnull=False), name="seat_or_bye"
            ),
        ]

    def __str__(self) -> str:
        return f"user {self.user_id} in {self.round}"
