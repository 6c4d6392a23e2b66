"""The banner that calls a player to any table of theirs, from whatever page they have open."""

from typing import Any, Final

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HTMX_STOP_POLLING, HttpResponseClientRedirect

from accounts.common.prepared import Prepared
from accounts.models import User
from accounts.selectors import user_or_none
from tables import signals
from tables.models import Seat, Table
from tables.models.table import NO_CLOCK
from tables.wording import table_title

# The cookie that names the last tournament table which this browser has opened. A whole field sets it at once, and in
# the session that would be a write for each.
_TAKEN_TO: Final = "taken_to_table"
_DAY: Final = 24 * 3600


@require_safe
@never_cache
def call(request: HttpRequest) -> HttpResponse:
    """Returns the banner, or nothing.

    A friend's invitation goes before a game against bots, but not before a table at which people wait.

    A page that follows a tournament is redirected to each new table instead. That happens only once for a table, so
    that Back still works.
    """
    user = user_or_none(request)
    if user is None:
        return HttpResponse(status=HTMX_STOP_POLLING)
    here = request.headers.get("HX-Current-URL", "").partition("#")[0].partition("?")[0]
    response, taken_to = HttpResponse(), request.COOKIES.get(_TAKEN_TO)
    banner, keeps_people_waiting = "", False
    for table in _tables_calling(user):
        url, plan, place = table.get_absolute_url(), table.event_plan, f"{table.id}-{user.pk}"
        if here.endswith(url):
            taken_to = place if plan else taken_to
            continue
        keeps_people_waiting = bool(plan) or table.has_others
        if plan and request.GET.get("follow") == plan.event_url and taken_to != place:
            response, taken_to = HttpResponseClientRedirect(url), place
        else:
            context = {"table": table, "plan": plan, "title": table_title(table.rules)}
            banner = render_to_string("tables/call_banner.html", context)
        break
    if not keeps_people_waiting:
        others: list[tuple[Any, Any]] = signals.finding_banner.send(Table, request=request, user=user)
        banner = next((html for _receiver, html in others if html), banner)
    response.content = banner
    if taken_to and taken_to != request.COOKIES.get(_TAKEN_TO):
        response.set_cookie(_TAKEN_TO, taken_to, _DAY, secure=request.is_secure(), httponly=True, samesite="Lax")
    return response


def _tables_calling(user: User) -> list[Any]:
    """The most urgent is first. Each is annotated with `has_others`: whether another person sits there."""
    newest_first = _tables_awaiting.all(user.pk)
    return sorted(
        newest_first, key=lambda table: (not table.script, not table.has_others, table.status != Table.Status.PLAYING)
    )


@Prepared
def _tables_awaiting(user: int) -> QuerySet[Any]:
    """The tables where the user's cards are in play, or where someone is ready and waits.

    Leaving a table ends its call, except at a tournament's table, where the scores still count. A solo table can wait.
    """
    seats = Seat.objects.filter(table=OuterRef("pk"))
    in_tournament = Q(script__isnull=False) & Exists(seats.filter(user=user))
    elsewhere = Q(script__isnull=True) & Exists(seats.filter(user=user, left=False))
    awaited = Q(status=Table.Status.WAITING) & Exists(seats.filter(ready=True).exclude(user=user))
    excluded: list[tuple[Any, Any]] = signals.finding_calls.send(Table, user=user)
    tables = Table.objects.filter(status__in=[Table.Status.WAITING, Table.Status.PLAYING], clock__gt=NO_CLOCK).filter(
        in_tournament | elsewhere,
        Q(status=Table.Status.PLAYING) | awaited,
        *(~condition for _receiver, condition in excluded),
    )
    has_others = Exists(seats.filter(user__isnull=False).exclude(user=user))
    return tables.only("status", "script", "rules").annotate(has_others=has_others).order_by("-created_at")
