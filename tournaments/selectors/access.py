"""Permissions: who may see a tournament, and who may run it. A `user` here may be an anonymous visitor."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.clubs.models import Club
from accounts.clubs.selectors import AnyUser, clubs_of, is_member, is_staff, require_member, require_staff
from accounts.common.errors import Forbidden, InvalidField, Missing
from accounts.models import User
from accounts.selectors import lock_account
from tournaments.models import Tournament


def find(tournament_id: str) -> Tournament:
    # Check the id first: PostgreSQL raises an error on a NUL character.
    found = Tournament.objects.filter(id=tournament_id).first() if tournament_id.isalnum() else None
    if found is None:
        raise Missing("no_such_tournament", _("There is no such tournament."))
    return found


def find_for(tournament_id: str, user: AnyUser) -> Tournament:
    """Returns the tournament if the user may see it. A club's tournaments are only for its members."""
    tournament = find(tournament_id)
    require_club_member(tournament, user)
    return tournament


def visible_to(user: AnyUser) -> QuerySet[Tournament]:
    return Tournament.objects.filter(Q(club=None) | Q(club__in=clubs_of(user)))


def require_club_member(tournament: Tournament, user: AnyUser) -> None:
    """At a club's tournament, refuses anyone who is not a member. The site's tournaments refuse nobody."""
    if tournament.club:
        require_member(tournament.club, user)


def is_organiser(tournament: Tournament, user: AnyUser) -> bool:
    return is_staff(tournament.club_id, user) if tournament.club_id else bool(user and user.is_staff)


def require_organiser(club: Club | None, user: AnyUser) -> None:
    """Requires that the user may run this club's tournaments, or the site's if `club` is None."""
    if club:
        require_staff(club, user)
    elif not (user and user.is_staff):
        raise Forbidden("not_site_staff", _("Only the site’s staff can run a tournament that belongs to no club."))


def require_candidate(tournament: Tournament, player: User) -> None:
    """Checks a player whom an organiser wants to check in or seat. Call it inside `locked`."""
    if not lock_account(player.pk).is_active:
        raise InvalidField("user", "player_barred", _("That player is suspended or banned."))
    if tournament.club_id and not is_member(tournament.club_id, player):
        raise InvalidField("user", "player_not_a_member", _("That player is not a member of this club."))
