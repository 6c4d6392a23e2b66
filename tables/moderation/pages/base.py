"""What the moderators' pages share."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse

from accounts.models import User
from accounts.requests import user_of, visitor_of
from accounts.sanctions import roles
from accounts.site.pages import SitePage

_PAGE_SIZE = 30


class ModeratorPage(SitePage):
    tab = ""

    @property
    def moderator(self) -> User:
        return user_of(self.request)

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if visitor_of(request) is None:
            return redirect_to_login(self.get_success_url())
        roles.require_moderator(self.moderator)
        return super().dispatch(request, *args, **kwargs)

    def get_success_url(self) -> str:
        return self.request.get_full_path() if self.request.method == "GET" else reverse("moderation:queue")

    def page_of(self, rows: QuerySet[Any]) -> Page[Any]:
        return Paginator(rows, _PAGE_SIZE).get_page(self.request.GET.get("page"))


class ModeratorAction(ModeratorPage):
    """The target of a button."""

    http_method_names = ["post"]
