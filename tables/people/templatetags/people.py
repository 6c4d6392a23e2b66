"""Friends on the home page. This is a template tag because the core of `tables` must not import this app."""

from django import template
from django.http import HttpRequest

from accounts.selectors import user_or_none
from tables.people import selectors

register = template.Library()


@register.simple_tag
def friends_news(request: HttpRequest) -> selectors.News | None:
    user = user_or_none(request)
    return selectors.news_for(user) if user else None
