"""Calling a player to their table, from whatever page they have open."""

from typing import Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HTMX_STOP_POLLING, HttpResponseClientRedirect

from accounts.requests import visitor_of
from tournaments import listing

_TAKEN_TO: Final = "taken_to_table"


@require_safe
@never_cache
def call(request: HttpRequest) -> HttpResponse:
    """A banner, or nothing. A page that follows the tournament goes to each table once, so that Back still works."""
    user = visitor_of(request)
    if user is None:
        return HttpResponse(status=HTMX_STOP_POLLING)
    calling = listing.table_calling(user)
    if calling is None:
        return HttpResponse()
    url = calling.table.get_absolute_url()
    is_there = request.headers.get("HX-Current-URL", "").partition("#")[0].partition("?")[0].endswith(url)
    follows = request.GET.get("follow") == calling.round.tournament.get_absolute_url()
    if (is_there or follows) and request.session.get(_TAKEN_TO) != calling.table_id:
        request.session[_TAKEN_TO] = calling.table_id
        if not is_there:
            return HttpResponseClientRedirect(url)
    return HttpResponse() if is_there else render(request, "tournaments/parts/banner.html", {"calling": calling})
