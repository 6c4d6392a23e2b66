"""The end of a club. Closing it keeps all that was played there, and can be undone; deleting it cannot."""

from django.db.models import ProtectedError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.clubs import access
from accounts.clubs.models import Club
from accounts.clubs.services.locking import locked
from accounts.clubs.signals import club_closing
from accounts.models import User
from accounts.site.errors import Conflict


def close(club: Club, by: User) -> None:
    """Nobody can find or join it, and nothing new can begin in it. Closing twice is closing once."""
    with locked(club) as current:
        access.require_owner(club, by, even_if_closed=True)
        if current.closed_at is None:
            club_closing.send(Club, club=club, by=by)
            Club.objects.filter(pk=club.pk).update(closed_at=timezone.now())
            club.applications.all().delete()
            club.roster.filter(claimed_at=None).update(slip_digest="")


def reopen(club: Club, by: User) -> None:
    with locked(club):
        access.require_owner(club, by, even_if_closed=True)
        Club.objects.filter(pk=club.pk).update(closed_at=None)


def delete(club: Club, by: User) -> None:
    """Only a closed club, and only one that is in nobody's history. The members' accounts stay."""
    with locked(club) as current:
        access.require_owner(club, by, even_if_closed=True)
        if current.closed_at is None:
            raise Conflict("club_not_closed", _("Close the club before you delete it."))
        try:
            current.delete()
        except ProtectedError:
            message = _("People have played in this club, so it stays for their records. You can leave it instead.")
            raise Conflict("club_has_history", message) from None
