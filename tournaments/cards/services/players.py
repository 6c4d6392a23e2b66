"""Entering people who never log in: members of the club, and walk-ins."""

from collections.abc import Sequence
from typing import Final

from django.utils.translation import gettext as _

from accounts.clubs.services import imports
from accounts.common.aggregates import values_of
from accounts.common.errors import Conflict
from accounts.common.pacing import batched, paced
from accounts.common.transactions import write_transaction
from accounts.models import User
from tournaments.cards import selectors
from tournaments.models import Entry, Notice, Tournament
from tournaments.selectors import access
from tournaments.services import entries
from tournaments.services.schedule import locked
from tournaments.teams import services as teams

_ENTRIES_PER_TRANSACTION: Final = 5


def enter(seen: Tournament, by: User, users: Sequence[User]) -> list[Entry]:
    """Enters each who is not in yet. After the start, they play from the next round on. Repeating it is harmless."""
    access.require_organiser(seen.club, by)
    selectors.require_real_cards(seen)
    fit_ids = set(values_of(access.candidates(seen).filter(pk__in=[user.pk for user in users]), "pk"))
    entered = []
    users = sorted(users, key=lambda user: user.pk in fit_ids)  # so that a refusal comes before anybody has entered
    for batch in paced(batched(users, _ENTRIES_PER_TRANSACTION)):
        with locked(seen.id) as tournament:
            entered += [_enter(tournament, by, user) for user in batch]
    return entered


def add_walk_in(seen: Tournament, by: User, *, name: str, note: str = "", team_id: int | None = None) -> Entry:
    """Adds somebody new to the club's roster, and enters them. If they cannot enter, they are not added either."""
    access.require_organiser(seen.club, by)
    selectors.require_real_cards(seen)
    if seen.club is None:
        raise Conflict("needs_a_club", _("Only a club’s tournament can take people who have no account."))
    with write_transaction():
        user = imports.add_person(seen.club, by, name=name, note=note)
        with locked(seen.id) as tournament:
            entry = _enter(tournament, by, user)
        if team_id:
            teams.add_to_team(seen.id, by, team_id, user)
    return entry


def _enter(tournament: Tournament, by: User, user: User) -> Entry:
    entry = entries.entry_of(tournament, user)
    if entry and entry.checked_in_at and entry.status in (Entry.Status.CHECKED_IN, Entry.Status.WAITING):
        return entry
    access.require_candidate(tournament, user)
    entry = entries.admit(tournament, user)
    tournament.notices.create(kind=Notice.Kind.CHECKED_IN, by=by, player=user)
    return entry
