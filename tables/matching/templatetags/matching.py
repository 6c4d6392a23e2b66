"""Quick match on the home page. This is a template tag because the core of `tables` must not import this app."""

from typing import Any

from django import template
from django.http import HttpRequest

from accounts.selectors import user_or_none
from engine.catalog import GAMES
from tables.games import modes_of
from tables.matching.selectors import queue_lengths
from tables.wording import game_title

register = template.Library()


@register.simple_tag
def match_offers(request: HttpRequest) -> list[dict[str, Any]]:
    """Returns each game with its `queues`: (mode, number of waiting players) pairs."""
    lengths = queue_lengths(user_or_none(request))
    return [
        {"game": game, "title": game_title(game), "queues": [(mode, lengths[mode]) for mode in modes_of(game)]}
        for game in GAMES
    ]
