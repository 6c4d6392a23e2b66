"""Queries about the quick-match queues."""

from collections.abc import Iterable
from typing import Final

from django.db.models import Count, Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import InvalidField
from accounts.common.probes import Probe
from accounts.models import User
from tables.games import MODES, Mode, modes_of
from tables.matching.models import LAPSE, Ticket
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
    tickets = waiting_tickets().filter(user__is_bot=bool(viewer and viewer.is_bot))
    counts = {(game, variant): n for game, variant, n in tickets.values_list("game", "variant").annotate(n=Count("pk"))}
    return {mode: counts.get(key, 0) for key, mode in MODES.items()}


def queued_tickets() -> QuerySet[Ticket]:
    """Returns the tickets that have no table yet and have not expired."""
    return Ticket.objects.filter(table=None, seen_at__gt=timezone.now() - LAPSE)


def waiting_tickets() -> QuerySet[Ticket]:
    """Returns the queued tickets whose users are still polling, and so would see a match."""
    return queued_tickets().filter(present_until__gt=timezone.now())


def seats_with_others(user_ids: Iterable[int]) -> QuerySet[Seat]:
    """Returns the seats in which these users are playing with other people.

    A game against bots keeps nobody waiting, so it does not stop a user from joining a queue.
    """
    # Subqueries, because a join would scan every table in play, and those are more than the tables of one user's life.
    playing = Table.objects.filter(pk=OuterRef("table"), status=Table.Status.PLAYING)
    others = Seat.objects.filter(table=OuterRef("table"), user__isnull=False).exclude(pk=OuterRef("pk"))
    return Seat.objects.filter(Exists(playing), Exists(others), user__in=user_ids, left=False).order_by()
