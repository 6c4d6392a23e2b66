from typing import Any, NamedTuple

from django import template
from django.http import HttpRequest

from accounts.selectors import user_or_none
from accounts.wechat import selectors
from accounts.wechat.models import App

register = template.Library()


class Offer(NamedTuple):
    """What a page can offer this browser."""

    request: HttpRequest
    works_here: bool
    by_qr_code: bool
    works_in_wechat: bool

    @property
    def is_linked(self) -> bool:
        user = user_or_none(self.request)
        return bool(user and selectors.linked_at(user))


@register.simple_tag(takes_context=True)
def wechat_offer(context: dict[str, Any]) -> Offer:
    app = selectors.app_for(context["request"])
    return Offer(context["request"], app is not None, app == App.WEBSITE, selectors.is_on(App.OFFICIAL_ACCOUNT))
