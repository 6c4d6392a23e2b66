"""The leaderboards, and a player's profile."""

from typing import Any, Final

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.clubs import access
from accounts.clubs.models import Club
from accounts.models import User
from accounts.requests import user_of, visitor_of
from tables.pages.games import game_or_404, game_tabs
from tables.ratings import chart, history, profiles, wording
from tables.ratings.skill import PROVISIONAL_HANDS

_HISTORY_PAGE: Final = 20
_MOST_DIGITS: Final = 15


@require_safe
@never_cache
def leaderboard(request: HttpRequest) -> HttpResponse:
    return _board(request, None)


@require_safe
@never_cache
@login_required
def club_leaderboard(request: HttpRequest, club_id: str) -> HttpResponse:
    club = access.club_or_missing(club_id)
    membership = access.require_member(club, request.user)
    return _board(request, club, membership=membership, is_staff=membership.is_staff)


@require_safe
@login_required
def own_profile(request: HttpRequest) -> HttpResponse:
    return redirect("ratings:profile", user_of(request).pk)


@require_safe
@never_cache
def profile(request: HttpRequest, user_id: int) -> HttpResponse:
    player, viewer = profiles.player_or_missing(user_id), visitor_of(request)
    if player.pk != user_id:
        return redirect("ratings:profile", player.pk)
    summaries = profiles.summaries(player)
    favourite = max(summaries.values(), key=lambda summary: summary.overall.hands)
    game = game_or_404(request.GET.get("game") or favourite.game)
    summary = summaries[game.name]
    context = {
        **game_tabs(game),
        "player": player,
        "is_own": player == viewer,
        "summary": summary,
        "statistics": wording.labelled(summary.statistics),
        **_chart(player, game.name),
        **_history(player, game.name, viewer, before=_number(request, "before")),
    }
    return render(request, "ratings/profile.html", context)


def _board(request: HttpRequest, club: Club | None, **extra: object) -> HttpResponse:
    game, page = game_or_404(request.GET.get("game")), _number(request, "page") or 1
    places, has_more = profiles.leaderboard(game.name, club, page=page)
    viewer = visitor_of(request)
    context = {
        **game_tabs(game),
        "club": club,
        "places": places,
        "own": profiles.summaries(viewer)[game.name] if viewer else None,
        "previous_page": page - 1,
        "next_page": page + 1 if has_more else None,
        "provisional_hands": PROVISIONAL_HANDS,
        **extra,
    }
    return render(request, "ratings/leaderboard.html", context)


def _chart(player: User, game: str) -> dict[str, Any]:
    points = profiles.chart_points(player, game)
    if not points:
        return {}
    ratings = [points[0].rating - points[0].change, *(point.rating for point in points)]
    return {"chart": chart.draw(ratings), "points": points}


def _history(player: User, game: str, viewer: User | None, *, before: int | None) -> dict[str, Any]:
    results = history.results_of(player, game)
    page = list((results.filter(counted__lt=before) if before else results)[: _HISTORY_PAGE + 1])
    earlier = page[_HISTORY_PAGE - 1].counted_id if len(page) > _HISTORY_PAGE else None
    return {"lines": history.lines(page[:_HISTORY_PAGE], viewer), "before": before, "earlier": earlier}


def _number(request: HttpRequest, name: str) -> int | None:
    typed = request.GET.get(name, "")
    return int(typed) if typed.isdecimal() and len(typed) <= _MOST_DIGITS else None
