"""The ways into a club: walking in, applying, and being invited."""

from accounts.clubs.models import Club, Membership
from accounts.clubs.services.locks import locked
from accounts.models import User


def add_member(club: Club, user: User) -> Membership:
    """Asks nobody's leave. Someone who is already a member keeps their role."""
    with locked(club):
        club.applications.filter(user=user).delete()
        return Membership.objects.get_or_create(club=club, user=user)[0]
