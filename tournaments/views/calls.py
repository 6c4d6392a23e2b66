"""Calling a player to any table of theirs, from whatever page they have open."""

from typing import Final

from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HTMX_STOP_POLLING, HttpResponseClientRedirect

from accounts.models import User
from accounts.selectors import visitor_of
from tables.models import Seat, Table
from tables.wording import table_title
from tournaments.models import Entry

_TAKEN_TO: Final = "taken_to_table"


@require_safe
@never_cache
def call(request: HttpRequest) -> HttpResponse:
    """A banner, or nothing. A page that follows the tournament goes to each table once, so that Back still works."""
    user = visitor_of(request)
    if user is None:
        return HttpResponse(status=HTMX_STOP_POLLING)
    here = request.headers.get("HX-Current-URL", "").partition("#")[0].partition("?")[0]
    for table in _tables_calling(user):
        url = table.get_absolute_url()
        is_there = here.endswith(url)
        follows = table.script and request.GET.get("follow") == table.script["event_url"]
        if table.script and (is_there or follows) and request.session.get(_TAKEN_TO) != table.id:
            request.session[_TAKEN_TO] = table.id
            if not is_there:
                return HttpResponseClientRedirect(url)
        if not is_there:
            return render(request, "tournaments/parts/banner.html", {"table": table, "title": table_title(table.rules)})
    return HttpResponse()


def _tables_calling(user: User) -> list[Table]:
    """Where their cards are in play, or someone is ready and waits for them; the most urgent first. One query.

    Leaving a table ends its call. At an event's table only withdrawing does, since the scores still count.
    """
    seats = Seat.objects.filter(table=OuterRef("pk"))
    withdrawn = Entry.objects.filter(
        user=user, tournament=OuterRef("round_table__round__tournament"), status=Entry.Status.WITHDRAWN
    )
    at_event = Q(script__isnull=False) & Exists(seats.filter(user=user)) & ~Exists(withdrawn)
    elsewhere = Q(script__isnull=True) & Exists(seats.filter(user=user, left=False))
    awaited = Q(status=Table.Status.WAITING) & Exists(seats.filter(ready=True).exclude(user=user))
    tables = Table.objects.filter(status__in=[Table.Status.WAITING, Table.Status.PLAYING]).filter(
        at_event | elsewhere, Q(status=Table.Status.PLAYING) | awaited
    )
    newest_first = tables.select_related("round_table__round__tournament").order_by("-created_at")
    return sorted(newest_first, key=lambda table: (not table.script, table.status != Table.Status.PLAYING))
