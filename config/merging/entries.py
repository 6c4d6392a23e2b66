"""A guest and the account that they log in to may both be in one tournament."""

from accounts.models import User
from tournaments.models import Entry, Placement, Tournament
from tournaments.services import entries
from tournaments.services.schedule import locked

_FURTHEST_LAST = (Entry.Status.WAITING, Entry.Status.REGISTERED, Entry.Status.CHECKED_IN)


def settle_entries(guest: User, account: User) -> set[str]:
    """Needs a transaction. Leaves one entry in each tournament, except in those that it returns.

    There both have played. Their results stay apart, so that the standings hold, and the guest withdraws.
    """
    both_played = set()
    entered = guest.tournament_entries.values_list("tournament", flat=True)
    placed = Placement.objects.filter(user=guest).values_list("round__tournament", flat=True)
    for tournament_id in sorted({*entered, *placed}):
        with locked(tournament_id) as tournament:  # which also outdates its cached standings
            if _has_played(tournament, guest) and _has_played(tournament, account):
                both_played.add(tournament_id)
                if not tournament.is_over and entries.entry_of(tournament, guest):
                    entries.remove(tournament, guest)
            elif len(pair := tournament.entries.filter(user__in=[guest, account])) == 2:
                min(pair, key=lambda entry: _weight(tournament, entry)).delete()
                entries.promote(tournament)
    return both_played


def _has_played(tournament: Tournament, user: User) -> bool:
    return Placement.objects.filter(round__tournament=tournament, user=user).exists()


def _weight(tournament: Tournament, entry: Entry) -> tuple[bool, bool, int, float]:
    """Of two entries, this one stays: it has played, an organiser withdrew it, it is further on, it is the earlier."""
    stage = _FURTHEST_LAST.index(entry.status) if entry.status in _FURTHEST_LAST else -1
    return _has_played(tournament, entry.user), entry.withdrawn_by_organiser, stage, -entry.registered_at.timestamp()
