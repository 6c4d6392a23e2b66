"""Adds the review to the replay page. This is a template tag because `tables.replays` must not import the coach."""

from typing import Any

from django import template

from tables.coach.selectors import has_coach, review_report
from tables.models import Hand

register = template.Library()


@register.simple_tag
def with_review(page_data: dict[str, Any], hand: Hand, own_seat: int | None) -> dict[str, Any]:
    """Returns the page's data with `review`, and the address at which to ask for a `missed_win`.

    Each is None if the reader cannot ask for it.
    """
    if own_seat is None:
        return {**page_data, "review": None, "missed_win": None}
    return {
        **page_data,
        "review": review_report(hand, own_seat) if has_coach(hand) else None,
        "missed_win": f"/api/v1/tables/{hand.table_id}/hands/{hand.deal_number}/missed-win/",
    }
