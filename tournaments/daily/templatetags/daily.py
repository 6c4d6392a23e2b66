"""The daily on the front page. This is a template tag because `tables` must not import this app."""

from typing import Any

from django import template
from django.http import HttpRequest

from accounts.selectors import user_or_none
from engine.catalog import GAMES
from tournaments.daily.selectors import days

register = template.Library()


@register.simple_tag
def own_daily(request: HttpRequest, usual_game: str) -> dict[str, Any]:
    """Today's daily of one game: first a try or a streak that needs finishing, then a score, then the usual game."""
    user = user_or_none(request)
    tries, streaks = days.tries_today(user), days.streaks(user)

    def urgency(game: str) -> tuple[bool, int, bool]:
        needs_finishing = tries[game].score is None if game in tries else streaks[game] > 0
        return needs_finishing, streaks[game], game == usual_game

    game = max(GAMES, key=urgency)
    return {"game": game, "own": tries.get(game), "streak": streaks[game]}
