"""The banner that calls a player to any table of theirs, from whatever page they have open."""

from typing import Any, Final

from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HTMX_STOP_POLLING, HttpResponseClientRedirect

from accounts.models import User
from accounts.selectors import user_or_none
from tables import signals
from tables.models import Seat, Table
from tables.wording import table_title

_TAKEN_TO: Final = "taken_to_table"  # the session key for the last tournament table that this browser has opened


@require_safe
@never_cache
def call(request: HttpRequest) -> HttpResponse:
    """Returns the banner, or nothing.

    A page that follows a tournament is redirected to each new table instead. That happens only once for a table, so
    that Back still works.
    """
    user = user_or_none(request)
    if user is None:
        return HttpResponse(status=HTMX_STOP_POLLING)
    here = request.headers.get("HX-Current-URL", "").partition("#")[0].partition("?")[0]
    for table in _tables_calling(user):
        url, plan = table.get_absolute_url(), table.event_plan
        is_there = here.endswith(url)
        follows = plan and request.GET.get("follow") == plan.event_url
        if plan and (is_there or follows) and request.session.get(_TAKEN_TO) != table.id:
            request.session[_TAKEN_TO] = table.id
            if not is_there:
                return HttpResponseClientRedirect(url)
        if not is_there:
            context = {"table": table, "plan": plan, "title": table_title(table.rules)}
            return render(request, "tables/call_banner.html", context)
    return HttpResponse()


def _tables_calling(user: User) -> list[Table]:
    """The tables where the user's cards are in play, or where someone is ready and waits. The most urgent is first.

    Leaving a table ends its call, except at a tournament's table, where the scores still count.
    """
    seats = Seat.objects.filter(table=OuterRef("pk"))
    in_tournament = Q(script__isnull=False) & Exists(seats.filter(user=user))
    elsewhere = Q(script__isnull=True) & Exists(seats.filter(user=user, left=False))
    awaited = Q(status=Table.Status.WAITING) & Exists(seats.filter(ready=True).exclude(user=user))
    excluded: list[tuple[Any, Any]] = signals.finding_calls.send(Table, user=user)
    tables = Table.objects.filter(status__in=[Table.Status.WAITING, Table.Status.PLAYING]).filter(
        in_tournament | elsewhere,
        Q(status=Table.Status.PLAYING) | awaited,
        *(~condition for _receiver, condition in excluded),
    )
    newest_first = tables.order_by("-created_at")
    return sorted(newest_first, key=lambda table: (not table.script, table.status != Table.Status.PLAYING))
