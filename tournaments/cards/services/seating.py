"""Changing the round in play: swapping two players, or undoing it."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.common.errors import Conflict, InvalidField
from accounts.models import User
from tournaments.cards import selectors
from tournaments.models import Entry, Notice, Placement, Round, RoundTable, Tournament
from tournaments.services import entries, opening, rounds, rulings


def swap(tournament_id: str, by: User, *, one: User, other: User, seating: str = "", reason: str = "") -> Notice:
    """Two players change places. A place is a seat, a bye, or none at all for somebody who entered late.

    `seating` is the `seating_digest` that the organiser saw. It stops a second desk from swapping the two back.
    """
    with rulings.ruling(tournament_id, by, Notice.Kind.SWAPPED, reason, needs_reason=False) as (tournament, notice):
        current = _round_in_play(tournament)
        if seating and seating != selectors.seating_digest(current):
            raise Conflict("seating_changed", _("The seating has just changed. Check the names, and send it again."))
        places = {place.user_id: place for place in current.placements.filter(user__in=[one, other])}
        if one == other or not any(place.table_id for place in places.values()):
            raise InvalidField("other", "nothing_to_swap", _("Choose two people, of whom at least one has a seat."))
        if _scored(current.tables.filter(placements__user__in=[one, other])):
            raise Conflict("already_scored", _("Scores have been entered at their table. Clear them first."))
        current.placements.filter(user__in=[one, other]).delete()
        _move(tournament, one, places.get(one.pk), places.get(other.pk))
        _move(tournament, other, places.get(other.pk), places.get(one.pk))
        notice.player, notice.substitute, notice.amount = one, other, current.number
    return notice


def undo_round(tournament_id: str, by: User, *, number: int | None = None, reason: str = "") -> Notice:
    """Takes back the latest round, with the cut that was made for it. `number` is the round that the organiser saw."""
    kind = Notice.Kind.ROUND_UNDONE
    with rulings.ruling(tournament_id, by, kind, reason, needs_reason=False) as (tournament, notice):
        current = _round_in_play(tournament)
        if number not in (None, current.number):
            raise Conflict("round_changed", _("That round is no longer the latest."))
        if _scored(current.tables.all()):
            raise Conflict("already_scored", _("Scores have been entered in this round, so it cannot be undone."))
        notice.amount = current.number
        opening.take_back(tournament)
    return notice


def _round_in_play(tournament: Tournament) -> Round:
    selectors.require_real_cards(tournament)
    entries.require_not_over(tournament)
    if not tournament.round_number or tournament.is_opening or (current := rounds.latest(tournament)).finished_at:
        raise Conflict("not_playing", _("No round is being played."))
    return current


def _scored(tables: QuerySet[RoundTable]) -> bool:
    """One hand on one phone counts, because that table is playing."""
    return tables.filter(Q(scores__isnull=False) | Q(reports__isnull=False)).exists()


def _move(tournament: Tournament, user: User, old: Placement | None, new: Placement | None) -> None:
    """Somebody who has withdrawn gives up their seat, and gets no bye for it."""
    entry = entries.entry_of(tournament, user)
    is_in = entry is not None and entry.status == Entry.Status.CHECKED_IN
    if entry is None or not (is_in or old):
        raise InvalidField("other", "not_in_the_round", _("Both must have entered, and still be in the tournament."))
    if new and (is_in or new.table_id):
        Placement.objects.create(round_id=new.round_id, user=user, table_id=new.table_id, seat=new.seat)
    entry.ranked = Placement.objects.filter(round__tournament=tournament, user=user).exists()
    entry.save(update_fields=["ranked"])
