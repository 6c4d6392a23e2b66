"""Adds the review to the replay page. This is a template tag because `tables.replays` must not import the coach."""

from typing import Any

from django import template

from engine.catalog import game_named
from tables.coach.selectors import review_report
from tables.models import Hand

register = template.Library()


@register.simple_tag
def with_review(page_data: dict[str, Any], hand: Hand, own_seat: int | None) -> dict[str, Any]:
    """Returns the page's data with a `review` key, which is None if the reader cannot ask for a review."""
    if own_seat is None or game_named(hand.rules["game"]).appraise is None:
        return {**page_data, "review": None}
    return {**page_data, "review": review_report(hand, own_seat)}
