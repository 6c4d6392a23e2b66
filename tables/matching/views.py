"""The waiting page and its buttons, and the strip that keeps the search going above a game against bots."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.common.errors import Conflict
from accounts.selectors import user_of, user_or_none
from accounts.services.guests import ensure_user
from tables.games import Mode, mode_or_404
from tables.matching import selectors
from tables.matching.services import tickets
from tables.matching.services.tickets import Search, Status


@require_POST
def join_mode(request: HttpRequest) -> HttpResponse:
    """Joins the queue of the mode that is chosen on the front page."""
    return _join(request, mode_or_404(request.POST.get("choice")))


@require_POST
def join(request: HttpRequest, game_name: str) -> HttpResponse:
    return _join(request, selectors.mode_named(game_name, request.POST.get("variant")))


def _join(request: HttpRequest, mode: Mode) -> HttpResponse:
    try:
        return redirect(_next_url(tickets.join(ensure_user(request), mode, presence=tickets.PAGE_PRESENCE)))
    except Conflict as refusal:  # the front page lists their tables
        messages.warning(request, refusal.message)
        return redirect("tables:home")


@require_safe
@never_cache
def waiting(request: HttpRequest) -> HttpResponse:
    """Shows the waiting page. After a match it links to the table: a redirect would break the Back button."""
    search = _poll(request)
    if search.status == Status.IDLE:
        return redirect("tables:home")
    return render(request, "matching/waiting.html", _context(search))


@require_safe
@never_cache
def progress(request: HttpRequest) -> HttpResponse:
    """Answers the waiting page's poll."""
    search = _poll(request)
    if search.status == Status.WAITING:
        return render(request, "matching/progress.html", _context(search))
    if search.status == Status.IDLE:
        messages.info(request, _("The search for players has stopped. Tap “Quick match” to start again."))
    return HttpResponseClientRedirect(_next_url(search))


@never_cache
@require_http_methods(["GET", "POST"])
def strip(request: HttpRequest) -> HttpResponse:
    """Answers the strip's poll. A POST ends the search, and the game goes on."""
    if request.method == "POST":
        search = tickets.cancel(user_of(request))
        if search.status == Status.IDLE:
            return HttpResponse()
    else:
        search = _poll(request)
    return render(request, "matching/strip.html", {"search": search})


@require_POST
def step_away(request: HttpRequest) -> HttpResponse:
    if user := user_or_none(request):
        tickets.step_away(user)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@require_POST
def cancel(request: HttpRequest) -> HttpResponse:
    return redirect(_next_url(tickets.cancel(user_of(request))))


@require_POST
def practise(request: HttpRequest, table_id: str | None = None) -> HttpResponse:
    """Plays bots meanwhile. It joins the queue first, because the place may have lapsed while the page was hidden."""
    user, mode = user_of(request), mode_or_404(request.POST.get("choice"))
    try:
        tickets.join(user, mode, presence=tickets.PAGE_PRESENCE)
        search = tickets.practise(user, at=table_id, presence=tickets.PAGE_PRESENCE)
    except Conflict as refusal:
        messages.warning(request, refusal.message)
        return redirect("tables:home")
    return redirect("tables:table", search.table.id if search.table else search.practice_id)


def _poll(request: HttpRequest) -> Search:
    user = user_or_none(request)
    return tickets.poll(user, presence=tickets.PAGE_PRESENCE) if user else Search(Status.IDLE)


def _context(search: Search) -> dict[str, object]:
    seats = search.mode.seats if search.mode else 0
    # Show the last seat as empty until there is a table, even if enough players of other ratings are waiting.
    taken = seats if search.table else min(search.waiting, seats - 1)
    return {"search": search, "seats": [number < taken for number in range(seats)]}


def _next_url(search: Search) -> str:
    if search.table:
        return search.table.get_absolute_url()
    return reverse("matching:waiting" if search.status == Status.WAITING else "tables:home")
