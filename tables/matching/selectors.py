"""Queries about the quick-match queues."""

from datetime import datetime
from typing import Any, Final

from django.db.models import Count, Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import InvalidField
from accounts.common.prepared import Prepared
from accounts.common.probes import Probe
from accounts.models import User
from tables.games import MODES, Mode, modes_of
from tables.matching.models import LAPSE, WAITS_KEPT, Ticket, WaitTally
from tables.models import Seat, Table

# The allowed rating gap widens with time, so the queues must be matched again even when nobody joins.
is_anyone_waiting: Final = Probe(lambda _now: Ticket.objects.filter(table=None))


def mode_named(game: str, variant: str | None) -> Mode:
    """Returns the game's mode with this variant, or its first mode if `variant` is None."""
    mode = next((mode for mode in modes_of(game) if variant in (None, mode.variant)), None)
    if mode is None:
        raise InvalidField("variant", "no_such_queue", _("Quick match has no such game or mode."))
    return mode


def queue_lengths(viewer: User | None) -> dict[Mode, int]:
    """Counts, for each mode, the waiting players with whom the viewer could be matched."""
    rows = _queue_lengths.rows(timezone.now(), bool(viewer and viewer.is_bot))
    counts = {(game, variant): count for game, variant, count in rows}
    return {mode: counts.get(key, 0) for key, mode in MODES.items()}


def queued_tickets() -> QuerySet[Ticket]:
    """Returns the tickets that have no table yet and have not expired."""
    return Ticket.objects.filter(table=None, seen_at__gt=timezone.now() - LAPSE)


def waiting_tickets(now: datetime) -> QuerySet[Ticket]:
    """Returns the queued tickets whose users are still polling, and so would see a match."""
    return Ticket.objects.filter(table=None, present_until__gt=now)  # that is never later than their expiry


def old_tallies() -> QuerySet[WaitTally]:
    return WaitTally.objects.filter(hour__lt=timezone.now() - WAITS_KEPT)


def mode_awaited_at(table_id: str, user: User) -> Mode | None:
    """Returns the mode for which the user queues while they play bots at this table, if they do."""
    return next((MODES.get((game, variant)) for game, variant in _awaited_at.rows(table_id, user.pk)), None)


def seats_with_others() -> QuerySet[Seat]:
    """Returns the seats in which people are playing with other people. Filter it by user.

    A game against bots keeps nobody waiting, so it does not stop a user from joining a queue.
    """
    # Subqueries, because a join would scan every table in play, and those are more than the tables of one user's life.
    playing = Table.objects.filter(pk=OuterRef("table"), status=Table.Status.PLAYING)
    others = Seat.objects.filter(table=OuterRef("table"), user__isnull=False).exclude(pk=OuterRef("pk"))
    return Seat.objects.filter(Exists(playing), Exists(others), left=False).order_by()


@Prepared
def _queue_lengths(now: datetime, is_bot: bool) -> QuerySet[Ticket, Any]:
    return waiting_tickets(now).filter(user__is_bot=is_bot).values_list("game", "variant").annotate(Count("pk"))


@Prepared
def _awaited_at(table_id: str, user_id: int) -> QuerySet[Ticket, Any]:
    return Ticket.objects.filter(user=user_id, practice=table_id, table=None).values_list("game", "variant")
