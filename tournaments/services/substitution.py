"""Handing a seat to somebody else in the middle of a round."""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.site.errors import Conflict
from tables.services import directing, seating
from tables.services.live import current
from tournaments.models import Entry, Placement, RoundTable, Tournament
from tournaments.services import access, entries


def replace(tournament: Tournament, table: RoundTable, seat: int, newcomer: User | None) -> User | None:
    """A step of a change; returns who sat there. Each hand counts for whoever is in the seat when it ends."""
    leaver = seating.numbered(current(table.table_id), seat).user
    if tournament.opponents == Tournament.Opponents.BOTS and leaver is None and not _was_a_persons(table, seat):
        raise Conflict("fixed_bots", _("In this event everybody plays against the same bots."))
    if newcomer is None and leaver is None:
        raise Conflict("already_a_bot", _("A bot already has that seat."))
    if newcomer:
        access.require_candidate(tournament, newcomer)
        entries.require_not_playing_elsewhere(tournament, newcomer)
        _place(table, seat, newcomer)
        _enrol(tournament, newcomer)
    directing.substitute(table.table_id, seat, newcomer)
    if leaver and entries.entry_of(tournament, leaver):
        entries.remove(tournament, leaver, by_organiser=True)
    return leaver


def _was_a_persons(table: RoundTable, seat: int) -> bool:
    return table.placements.filter(seat=seat).exists()


def _place(table: RoundTable, seat: int, newcomer: User) -> None:
    """One seat a round: in a second, a person would score twice, and might know the cards."""
    placement, _new = Placement.objects.get_or_create(round=table.round, user=newcomer)
    if placement.table_id and (placement.table_id, placement.seat) != (table.pk, seat):
        raise Conflict("already_had_a_seat", _("That player has already had another seat in this round."))
    placement.table, placement.seat = table, seat
    placement.save()


def _enrol(tournament: Tournament, newcomer: User) -> None:
    """Where there are cuts, somebody from outside only stands in, unranked."""
    entry = entries.entry_of(tournament, newcomer) or Entry(tournament=tournament, user=newcomer)
    entries.require_not_cut(entry)
    if entry.ranked or tournament.system.survivors is None:
        entry.status, entry.ranked, entry.checked_in_at = Entry.Status.CHECKED_IN, True, timezone.now()
        entry.withdrawn_by_organiser = False
        entry.save()
