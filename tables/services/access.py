"""Who may look at a table."""

from django.utils.translation import gettext as _

from accounts.clubs.access import is_member
from accounts.models import User
from accounts.site.errors import Forbidden
from tables.services import presence
from tables.services.live import LiveTable, current


def visit(table_id: str, user: User) -> LiveTable:
    """The table for someone who may see it. Every door starts here, and so any request counts as being present."""
    live = current(table_id)
    if live.seat_of(user.pk):
        presence.note(table_id, user.pk)
    else:
        require_admission(live, user)
    return live


def require_admission(live: LiveTable, user: User | None) -> None:
    club_id = live.table.club_id
    if club_id and not (user and is_member(club_id, user)):
        raise Forbidden("members_only", _("This table is for the members of its club."))
