"""Showing a club tournament's results to anybody who has its link."""

from accounts.models import User
from tournaments.models import Notice, Tournament
from tournaments.selectors import access
from tournaments.services.schedule import locked


def set_published(tournament_id: str, by: User, *, public: bool) -> Tournament:
    """Publishes the results, or makes them private again. Before the end, the standings so far are shown."""
    with locked(tournament_id) as tournament:
        access.require_organiser(tournament.club, by)
        if tournament.results_public != public:
            tournament.results_public = public
            tournament.notices.create(kind=Notice.Kind.PUBLISHED if public else Notice.Kind.UNPUBLISHED, by=by)
    return tournament
