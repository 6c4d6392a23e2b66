"""Entering a club's tournament from outside the club, as its admission allows."""

from contextlib import suppress

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.clubs.models import Application
from accounts.clubs.services import members
from accounts.common.errors import Missing, Refused
from accounts.models import User
from tournaments.models import Tournament
from tournaments.services import entries


def check_invitation(request: HttpRequest, tournament: Tournament, typed: str) -> None:
    """Refuses anything but the current invitation code, or link, of the tournament's club."""
    if members.club_with_code(request, typed) != tournament.club:
        raise Missing("invalid_invite_code", _("That is the invitation of another club."))


def join(tournament: Tournament, user: User, *, is_invited: bool, note: str = "") -> bool:
    """Joins the club, and then enters if there is still time. Returns False if the user has only applied to the club.

    They stay in the club even if their entry is refused.
    """
    if club := tournament.club:
        if is_invited:
            members.add_member(club, user)
        elif isinstance(members.ask_to_join(club, user, note, tournament=tournament.id), Application):
            return False
    if tournament.takes_entries:
        (entries.check_in if tournament.is_check_in_open else entries.register)(tournament.id, user)
    return True


def enter_applicant(application: Application) -> None:
    """Registers a new member for the tournament from whose link they applied. They may be away, so not checked in."""
    if Tournament.objects.filter(id=application.tournament, club=application.club_id).exists():
        with suppress(Refused):  # it is too late now
            entries.register(application.tournament, application.user)
