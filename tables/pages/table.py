"""The page of one table, which is also its invitation."""

from contextlib import suppress

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.clubs.links import is_local
from accounts.forms import GuestForm
from accounts.requests import visitor_of
from accounts.services.guests import ensure_user
from accounts.site import json
from accounts.site.errors import Conflict
from accounts.site.fields import InvalidField
from accounts.site.qr import qr_image
from tables.models import Table
from tables.modes import mode_of
from tables.services import access, seating
from tables.services.live import LiveTable, current
from tables.snapshot import name_of, snapshot
from tables.wording import describe, table_title


@require_safe
@never_cache
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    """Opening the link takes no new seat, since chat apps preview links. It does take back a seat that was left."""
    user = visitor_of(request)
    if user is None:
        live = current(table_id)
        if live.table.club_id:
            return redirect_to_login(request.get_full_path())
        return _invitation(request, live, GuestForm())
    live = access.watch(table_id, user)
    seat = live.seat_of(user.pk)
    if seat and seat.left and not seat.locked and live.table.status == Table.Status.PLAYING:
        live = seating.join(table_id, user)
    invite_url = request.build_absolute_uri(live.table.get_absolute_url())
    context = {
        **_description(live),
        "snapshot": json.plain(snapshot(live, user.pk)),
        "invite_url": invite_url,
        "invite_qr": qr_image(invite_url),
        "is_local": is_local(request),
        "guided": live.table.guided and seat is not None,
        "queue": mode_of(live.table.rules) if live.is_quick_match else None,
    }
    return render(request, "tables/table.html", context)


@require_POST
def enter(request: HttpRequest, table_id: str) -> HttpResponse:
    """A stranger accepts an invitation as a guest: to a seat if they want one and there is one, else to watch."""
    live, form = current(table_id), GuestForm(request.POST)
    access.require_admission(live, visitor_of(request))
    if form.is_valid():
        try:
            user = ensure_user(request, form.cleaned_data["display_name"])
        except InvalidField as refusal:
            form.add_error(refusal.field, refusal.message)
        else:
            if "watch" not in request.POST:
                with suppress(Conflict):
                    seating.join(table_id, user)
            return redirect(live.table)
    return _invitation(request, live, form)


def _invitation(request: HttpRequest, live: LiveTable, form: GuestForm) -> HttpResponse:
    context = {
        **_description(live),
        "table": live.table,
        "destination": live.table.get_absolute_url(),
        "names": [None if seat.is_empty else name_of(seat) for seat in live.seats],
        "can_sit": live.table.status == Table.Status.WAITING and any(seat.is_free for seat in live.seats),
        "form": form,
    }
    return render(request, "tables/invitation.html", context)


def _description(live: LiveTable) -> dict[str, object]:
    table = live.table
    length = [(_("Hands"), str(table.hand_count)), (_("Seconds for a turn"), str(table.clock))]
    return {"title": table_title(table.rules), "terms": length + describe(table.rules, table.options)}
