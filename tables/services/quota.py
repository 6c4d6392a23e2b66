"""The limit on one account's unfinished tables. An event or a quick match seats its players without asking."""

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.site import bounds
from accounts.site.errors import Refused
from tables.models import Seat, Table


def require_room_for_another(user: User) -> None:
    """A seat that they have left does not count, so leaving always makes room."""
    seated = Exists(Seat.objects.filter(table=OuterRef("pk"), user=user, left=False))
    unfinished = Table.objects.filter(seated, status__in=[Table.Status.WAITING, Table.Status.PLAYING])
    if unfinished.count() >= bounds.TABLES_PER_ACCOUNT:
        message = _("You are already at %(count)d unfinished tables. Finish or leave one first.")
        raise Refused("too_many_tables", message % {"count": bounds.TABLES_PER_ACCOUNT})
