"""The picture that invites people to a table."""

from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts.common.pictures import Picture, PictureFigure, PicturePerson, for_members_only
from accounts.selectors import user_or_none
from accounts.site.selectors import current_settings
from tables import selectors
from tables.live.table import current
from tables.models import Table
from tables.snapshot import occupant_of
from tables.wording import table_title


def invitation_picture(request: HttpRequest, query: QueryDict, table_id: str) -> Picture:
    live = current(table_id)
    selectors.require_club_member(live, user_or_none(request))
    table, site = live.table, current_settings()
    if table.club_id:
        return for_members_only(table.get_absolute_url())
    occupants = [None if seat.is_empty else occupant_of(seat) for seat in live.seats]
    free = sum(seat.is_free for seat in live.seats) if table.status == Table.Status.WAITING else 0
    if free:
        title = ngettext("We need one more player!", "We need %(count)s more players!", free) % {"count": free}
    else:
        title = _("This table has closed.") if table.finished_at else _("Come and watch")
    # The room shows its code only to people who are logged in, which a stranger cannot be on a closed site.
    code = table.code if free and (site.guests_allowed or site.sign_up_open) else None
    length = ngettext("%(count)s hand", "%(count)s hands", table.hand_count) % {"count": table.hand_count}
    return Picture(
        "invitation",
        table.get_absolute_url(),
        title=title,
        subtitle=f"{table_title(table.rules)} · {length}",
        prompt=_("Scan to take a seat") if free else _("Scan to open it"),
        people=[PicturePerson(one["name"], one["avatar"]) if one else PicturePerson("", None) for one in occupants],
        figures=[PictureFigure(pgettext("table", "Room code"), code)] if code else [],
    )
