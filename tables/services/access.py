"""Who may look at a table, and who was there.

A private room's link is its invitation, but each replay's link holds the same id. So the link makes someone a visitor
only until the room has a replay. After that they may watch, and need the room's code to become one.
"""

from django.utils.translation import gettext as _

from accounts.clubs.access import is_member
from accounts.models import User
from accounts.site.errors import Forbidden
from accounts.site.transactions import writing
from tables import handover
from tables.models import Table, Visitor
from tables.services import presence
from tables.services.live import LiveTable, current


def visit(table_id: str, user: User) -> LiveTable:
    """The table for someone who may see it. Every door starts here, and so any request counts as being present."""
    live = current(table_id)
    if live.seat_of(user.pk):
        presence.note(table_id, user.pk)
        handover.require_own_cards(live, user)
    else:
        require_admission(live, user)
    return live


def watch(table_id: str, user: User) -> LiveTable:
    """`visit`, for the doors that show the table: its page, snapshot, socket and chat."""
    live = visit(table_id, user)
    if live.table.is_private and live.seat_of(user.pk) is None and link_is_an_invitation(live):
        add_visitor(live.table, user)
    return live


def link_is_an_invitation(live: LiveTable) -> bool:
    """False once a replay's link may have given the table's id to strangers."""
    return live.hand is None or (live.hand.deal_number == 1 and not live.hand.released)


def add_visitor(table: Table, user: User) -> None:
    if not was_there(table, user):
        with writing():
            Visitor.objects.get_or_create(table=table, user=user)


def was_there(table: Table, user: User) -> bool:
    return not strangers_among([user.pk], table)


def strangers_among(user_ids: list[int], table: Table) -> set[int]:
    """Those who have neither a seat nor an invitation. Only a private room has strangers."""
    if not table.is_private:
        return set()
    seated = table.seats.filter(user__in=user_ids).order_by().values_list("user", flat=True)
    return {*user_ids} - {*seated.union(table.visitors.filter(user__in=user_ids).values_list("user", flat=True))}


def require_admission(live: LiveTable, user: User | None) -> None:
    club_id = live.table.club_id
    if club_id and not (user and is_member(club_id, user)):
        raise Forbidden("members_only", _("This table is for the members of its club."))
