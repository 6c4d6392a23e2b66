"""A day's page with its standings, its picture, the comparison with par, and the buttons that open a table."""

from datetime import date
from typing import Any, Final

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.clubs.selectors import clubs_of, get_club
from accounts.common.pictures import Picture, PictureFigure, PicturePerson
from accounts.models import User
from accounts.selectors import user_or_none
from accounts.services.guests import ensure_user
from tables.games import game_or_404, game_tabs
from tables.templatetags.tables import signed
from tables.wording import game_title
from tournaments.daily.models import day_url, today
from tournaments.daily.selectors import days, sharing, standings
from tournaments.daily.selectors.comparison import compare
from tournaments.daily.services import playing

_EARLIER_DAYS: Final = 7


@require_safe
@never_cache
def day(request: HttpRequest, on: date | None = None) -> HttpResponse:
    game, viewer, now = game_or_404(request.GET.get("game")), user_or_none(request), today()
    progress = days.progress(game.name, on or now, viewer)
    if progress.day is None and progress.date == now:
        playing.open_today_soon(game.name)
    context = {
        **game_tabs(game),
        **_standings(request, progress, viewer),
        "game_title": game_title(game.name),
        "progress": progress,
        "is_today": progress.date == now,
        "url": day_url(game.name, progress.date),
        "own_link": sharing.link_to(progress.own) if progress.own and progress.score is not None else None,
        "shared": sharing.shared_result(game.name, progress.date, request.GET.get("shared", "")),
        "streak": days.streaks(viewer)[game.name],
        "earlier": days.days_before(game.name, progress.date, viewer, _EARLIER_DAYS),
    }
    return render(request, "daily/day.html", context)


def picture(_request: HttpRequest, query: QueryDict, on: date | None = None) -> Picture:
    """A shared result, or else an invitation to play."""
    game, on = game_or_404(query.get("game")).name, on or today()
    title, subtitle = _("The daily"), " · ".join([date_format(on, _("F j")), game_title(game)])
    prompt, shared = _("Scan to play the same six deals"), sharing.shared_result(game, on, query.get("shared", ""))
    if shared is None:
        return Picture("daily", day_url(game, on), title, subtitle, prompt)
    player, progress = shared.player, shared.progress
    figures = {
        pgettext("the daily", "Score"): signed(progress.score or 0),
        _("Par"): None if progress.par is None else signed(progress.par),
        _("Rank"): shared.rank,
        _("Days in a row"): shared.streak,
    }
    return Picture(
        "daily",
        shared.url,
        title,
        subtitle,
        prompt,
        people=[PicturePerson(player.display_name, player.avatar)],
        figures=[PictureFigure(label, str(value)) for label, value in figures.items() if value],
        marks=[deal.mark for deal in progress.deals if deal.mark],
    )


@require_safe
@never_cache
def comparison(request: HttpRequest, on: date) -> HttpResponse:
    game = game_or_404(request.GET.get("game"))
    closed = days.closed_day(game.name, on)
    context = {"day": closed, "game_title": game_title(game.name), "comparison": compare(closed, user_or_none(request))}
    return render(request, "daily/comparison.html", context)


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    game = game_or_404(request.POST.get("game"))
    table = playing.play(game.name, ensure_user(request)).table
    return redirect(day_url(game.name, today()) if table.finished_at else table)


@require_POST
def practise(request: HttpRequest, on: date) -> HttpResponse:
    game = game_or_404(request.POST.get("game"))
    return redirect(playing.practise(game.name, on, ensure_user(request)).table)


def _standings(request: HttpRequest, progress: days.Progress, viewer: User | None) -> dict[str, Any]:
    club_id, typed_page = request.GET.get("club", ""), request.GET.get("page", "")
    among_friends = not club_id and "friends" in request.GET
    page = max(1, int(typed_page)) if typed_page.isdecimal() and len(typed_page) < len(str(standings.MAX_PAGE)) else 1
    if club_id:
        among = standings.members_of(get_club(club_id), viewer)
    else:
        among = standings.friends_of(viewer) if among_friends else standings.EVERYBODY
    return {
        "standings": standings.standings(progress.day, progress.own, among, page=page),
        "clubs": clubs_of(viewer).filter(closed_at=None),
        "club_id": club_id,
        "among_friends": among_friends,
        "page": page,
    }
