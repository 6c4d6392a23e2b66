"""Puzzles on the front page. This is a template tag because the core of `tables` must not import this app."""

from typing import Any

from django import template
from django.http import HttpRequest

from accounts.selectors import user_or_none
from tables.puzzles import selectors

register = template.Library()


@register.simple_tag
def puzzle_news(request: HttpRequest) -> dict[str, Any]:
    progress = selectors.progress_of(user_or_none(request))
    return {"progress": progress, "has_tried_today": selectors.todays_puzzle().id in progress.results}
