"""The daily on the front page. This is a template tag because `tables` must not import this app."""

from typing import Any

from django import template
from django.http import HttpRequest

from accounts.selectors import user_or_none
from engine.catalog import GAMES
from tables.wording import game_title
from tournaments.daily.selectors import days

register = template.Library()


@register.simple_tag
def todays_dailies(request: HttpRequest) -> list[dict[str, Any]]:
    user = user_or_none(request)
    tries, streaks = days.tries_today(user), days.streaks(user)
    return [
        {"game": game, "title": game_title(game), "own": tries.get(game), "streak": streaks[game]} for game in GAMES
    ]
