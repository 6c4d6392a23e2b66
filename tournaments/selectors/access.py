"""Permissions: who may see a tournament, and who may run it. A `user` here may be an anonymous visitor."""

from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.clubs.models import STAFF_ROLES, Club, Membership
from accounts.clubs.selectors import AnyUser, clubs_of, is_member, members_of, require_member, require_staff
from accounts.common.errors import Forbidden, InvalidField, Missing
from accounts.common.prepared import Prepared
from accounts.models import User
from accounts.selectors import lock_account
from tournaments.models import Tournament


class Rights(NamedTuple):
    may_see: bool
    may_organise: bool


def find(tournament_id: str) -> Tournament:
    # Check the id first: PostgreSQL raises an error on a NUL character.
    tournament = _tournament.first(tournament_id) if tournament_id.isalnum() else None
    if tournament is None:
        raise Missing("no_such_tournament", _("There is no such tournament."))
    if tournament.club_id:
        tournament.club = _club.first(tournament.club_id)
    return tournament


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


def rights_of(tournament: Tournament, user: AnyUser) -> Rights:
    """Takes one query at most, because a whole field may open its page at once."""
    if tournament.club is None:
        return Rights(may_see=True, may_organise=bool(user and user.is_staff))
    if user is None or user.pk is None:
        return Rights(may_see=False, may_organise=False)
    roles = [role for (role,) in _role.rows(tournament.club_id, user.pk)]
    return Rights(bool(roles), not tournament.club.closed_at and any(role in STAFF_ROLES for role in roles))


def may_see_results(tournament: Tournament, user: AnyUser) -> bool:
    return tournament.results_public or rights_of(tournament, user).may_see


def require_organiser(club: Club | None, user: AnyUser) -> None:
    """Requires that the user may run this club's tournaments, or the site's if `club` is None."""
    if club:
        require_staff(club, user)
    elif not (user and user.is_staff):
        raise Forbidden("not_site_staff", _("Only the site’s staff can run a tournament that belongs to no club."))


def candidates(tournament: Tournament) -> QuerySet[User]:
    """Returns everybody whom `require_candidate` would allow."""
    return (members_of(tournament.club) if tournament.club else User.objects).filter(is_active=True)


def require_candidate(tournament: Tournament, player: User) -> None:
    """Checks a player whom an organiser wants to check in or seat. Call it inside `locked`."""
    if not lock_account(player.pk).is_active:
        raise InvalidField("user", "player_barred", _("That player is suspended or banned."))
    if tournament.club_id and not is_member(tournament.club_id, player):
        raise InvalidField("user", "player_not_a_member", _("That player is not a member of this club."))


@Prepared
def _tournament(tournament_id: str) -> QuerySet[Tournament]:
    return Tournament.objects.filter(id=tournament_id)


@Prepared
def _club(club_id: str) -> QuerySet[Club]:
    return Club.objects.filter(id=club_id)


@Prepared
def _role(club_id: str, user_id: int) -> QuerySet[Membership, tuple[str]]:
    return Membership.objects.filter(club=club_id, user=user_id).values_list("role")
