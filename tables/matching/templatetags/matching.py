"""Quick match on other pages. These are template tags because the core of `tables` must not import this app."""

from django import template
from django.http import HttpRequest

from accounts.selectors import user_of, user_or_none
from tables.games import Mode
from tables.matching.selectors import mode_awaited_at, queue_lengths

register = template.Library()


@register.simple_tag
def busy_queues(request: HttpRequest) -> list[tuple[Mode, int]]:
    """Returns the modes that somebody is waiting for, with how many. The fullest comes first."""
    lengths = queue_lengths(user_or_none(request))
    return sorted(((mode, count) for mode, count in lengths.items() if count), key=lambda queue: -queue[1])


@register.simple_tag
def awaited_mode(request: HttpRequest, table_id: str) -> Mode | None:
    return mode_awaited_at(table_id, user_of(request))
