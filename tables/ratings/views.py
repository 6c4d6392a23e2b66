"""The leaderboard pages, and a player's profile with its rating chart."""

from collections.abc import Sequence
from math import ceil, floor
from typing import Any, Final, NamedTuple

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.clubs.models import Club
from accounts.clubs.selectors import get_club, require_member
from accounts.friends.models import Relation
from accounts.friends.selectors import relation
from accounts.models import User
from accounts.selectors import user_of, user_or_none
from tables.games import game_or_404, game_tabs
from tables.ratings import selectors, wording
from tables.ratings.skill import PROVISIONAL_HANDS
from tables.ratings.titles import TITLES

_LEFT, _RIGHT, _TOP, _BOTTOM = 36, 294, 8, 122  # the chart's plot area, in SVG units
_GRID_STEPS: Final = (10, 20, 50, 100, 200, 500)
_MAX_GRID_BANDS: Final = 4

_HISTORY_PAGE_SIZE: Final = 20
_MAX_DIGITS: Final = 15


class Chart(NamedTuple):
    """The SVG coordinates of a rating chart. They are integers, because some languages format a float with a comma."""

    line: str
    area: str
    last: tuple[int, int]
    levels: list[tuple[int, int]]  # the grid lines: (rating, y)


@require_safe
@never_cache
def leaderboard(request: HttpRequest) -> HttpResponse:
    return _leaderboard_page(request, None)


@require_safe
@never_cache
@login_required
def club_leaderboard(request: HttpRequest, club_id: str) -> HttpResponse:
    club = get_club(club_id)
    membership = require_member(club, request.user)
    return _leaderboard_page(request, club, membership=membership, is_staff=membership.is_staff)


@require_safe
@login_required
def own_profile(request: HttpRequest) -> HttpResponse:
    return redirect("ratings:profile", user_of(request).pk)


@require_safe
@never_cache
def profile(request: HttpRequest, user_id: int) -> HttpResponse:
    player, viewer = selectors.player_or_missing(user_id), user_or_none(request)
    if player.pk != user_id:
        return redirect("ratings:profile", player.pk)
    summaries = selectors.summaries(player)
    favourite = max(summaries.values(), key=lambda summary: summary.overall.hands)
    game = game_or_404(request.GET.get("game") or favourite.game)
    summary = summaries[game.name]
    context = {
        **game_tabs(game),
        "player": player,
        "is_own": player == viewer,
        "relation": relation(viewer, player.pk) if viewer else Relation.NONE,
        "summary": summary,
        "ladder_rating": selectors.ladder_rating(player, game.name),
        "statistics": wording.labelled(summary.statistics),
        **_chart(player, game.name),
        **_history(player, game.name, viewer, before=_query_number(request, "before")),
    }
    return render(request, "ratings/profile.html", context)


def _leaderboard_page(request: HttpRequest, club: Club | None, **extra: object) -> HttpResponse:
    game, page = game_or_404(request.GET.get("game")), _query_number(request, "page") or 1
    places, has_more = selectors.leaderboard(game.name, club, page=page)
    viewer = user_or_none(request)
    context = {
        **game_tabs(game),
        "club": club,
        "places": places,
        "own": selectors.summaries(viewer)[game.name] if viewer else None,
        "ladder_rating": selectors.ladder_rating(viewer, game.name) if viewer else None,
        "previous_page": page - 1,
        "next_page": page + 1 if has_more else None,
        "titles": TITLES,
        "provisional_hands": PROVISIONAL_HANDS,
        **extra,
    }
    return render(request, "ratings/leaderboard.html", context)


def _chart(player: User, game: str) -> dict[str, Any]:
    points = selectors.chart_points(player, game)
    if not points:
        return {}
    ratings = [points[0].rating - points[0].change, *(point.rating for point in points)]
    return {"chart": draw_chart(ratings), "points": points}


def draw_chart(ratings: Sequence[int]) -> Chart:
    """Computes the chart's coordinates. It needs at least two ratings."""
    step = next(
        (step for step in _GRID_STEPS if max(ratings) - min(ratings) <= step * (_MAX_GRID_BANDS - 1)), _GRID_STEPS[-1]
    )
    low = step * floor(min(ratings) / step)
    high = max(step * ceil(max(ratings) / step), low + step)

    def height(rating: int) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (rating - low) / (high - low))

    gap = (_RIGHT - _LEFT) / (len(ratings) - 1)
    points = [(round(_LEFT + gap * index), height(rating)) for index, rating in enumerate(ratings)]
    line = " ".join(f"{x},{y}" for x, y in points)
    area = f"{_LEFT},{_BOTTOM} {line} {_RIGHT},{_BOTTOM}"
    return Chart(line, area, points[-1], [(level, height(level)) for level in range(low, high + 1, step)])


def _history(player: User, game: str, viewer: User | None, *, before: int | None) -> dict[str, Any]:
    results = selectors.results_of(player, game)
    page = list((results.filter(counted__lt=before) if before else results)[: _HISTORY_PAGE_SIZE + 1])
    earlier = page[_HISTORY_PAGE_SIZE - 1].counted_id if len(page) > _HISTORY_PAGE_SIZE else None
    return {"lines": selectors.history_lines(page[:_HISTORY_PAGE_SIZE], viewer), "before": before, "earlier": earlier}


def _query_number(request: HttpRequest, name: str) -> int | None:
    typed = request.GET.get(name, "")
    return int(typed) if typed.isdecimal() and len(typed) <= _MAX_DIGITS else None
