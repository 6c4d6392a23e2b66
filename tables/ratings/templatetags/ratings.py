"""Ratings on a table's page. This is a template tag because the core of `tables` must not import this app."""

from typing import Any

from django import template

from tables.live.table import cached_table, current
from tables.ratings.api.serializers import show_ratings_at
from tables.ratings.titles import TITLES

register = template.Library()


@register.simple_tag
def table_ratings(table_id: str) -> dict[str, Any]:
    """What `tables/ID/ratings/` would answer, and the titles. A round of a tournament then needs no such requests."""
    live = cached_table(table_id) or current(table_id)  # the page has just loaded it
    titles = {title.code: {"name": str(title.name), "level": title.level} for title in TITLES}
    return {**show_ratings_at(live), "titles": titles}
