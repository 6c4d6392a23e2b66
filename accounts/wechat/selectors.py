"""Which of WeChat's apps are set up, which one suits a browser, and who has linked WeChat."""

from datetime import datetime

from django.conf import settings
from django.db.models import Min
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.common.errors import Conflict
from accounts.models import User
from accounts.wechat.models import App


class NotSetUp(Conflict):
    def __init__(self) -> None:
        super().__init__("wechat_not_set_up", _("This site has not set up WeChat log-in for this app or browser."))


def is_on(app: App) -> bool:
    return app in settings.DIZHU_WECHAT_APPS


def pair_of(app: App) -> tuple[str, str]:
    """The app's id and its secret."""
    if not is_on(app):
        raise NotSetUp
    pair = settings.DIZHU_WECHAT_APPS[app]
    return pair["id"], pair["secret"]


def app_for(request: HttpRequest) -> App | None:
    """The app that this browser logs in through.

    A phone cannot scan its own screen, so it gets the QR code only if opening the page in WeChat would not help.
    """
    user_agent = request.headers.get("User-Agent", "")
    if is_on(App.OFFICIAL_ACCOUNT):
        if "MicroMessenger" in user_agent:
            return App.OFFICIAL_ACCOUNT
        if "Mobile" in user_agent:
            return None
    return App.WEBSITE if is_on(App.WEBSITE) else None


def linked_at(user: User) -> datetime | None:
    """When the account was linked to WeChat, or None if it is not."""
    first: datetime | None = user.wechat_identities.aggregate(first=Min("linked_at"))["first"]
    return first
