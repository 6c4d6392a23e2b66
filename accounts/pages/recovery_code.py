"""Showing a new recovery code."""

from typing import Any, Final

from django.contrib.auth.mixins import LoginRequiredMixin
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse

from accounts import recovery_codes
from accounts.requests import user_of
from accounts.site.pages import SitePage

_SHOWN_FOR_SECONDS: Final = 600
_ON_SHOW: Final = "secret_on_show"  # in the session: the path of the page, and the name of the secret


class ShownSecret:
    """A secret for the page after a redirect, which may be fetched more than once.

    Only this session can read it, and only for ten minutes. It is in the cache, so that no backup holds it.
    """

    def __init__(self, request: HttpRequest, name: str) -> None:
        self._request, self._name = request, name
        self._key = f"shown-secret:{request.session.session_key}:{name}"

    def keep(self, secret: str) -> None:
        forget_shown_secret(self._request)
        cache.set(self._key, secret, _SHOWN_FOR_SECONDS)

    def read(self) -> str | None:
        secret: str | None = cache.get(self._key)
        return secret

    def show(self) -> str | None:
        """Reads it for this page. It is forgotten as soon as the person opens another."""
        secret, place = self.read(), [self._request.path, self._name]
        if secret and self._request.session.get(_ON_SHOW) != place:
            forget_shown_secret(self._request)
            self._request.session[_ON_SHOW] = place
        return secret

    def forget(self) -> None:
        cache.delete(self._key)


def forget_shown_secret(request: HttpRequest) -> None:
    """Unless this is the page that shows it."""
    path, name = request.session.get(_ON_SHOW, (request.path, ""))
    if path != request.path:
        ShownSecret(request, name).forget()
        del request.session[_ON_SHOW]


def show_recovery_code(page: SitePage, code: str) -> HttpResponse:
    """By a redirect, so that reloading never sends the form again."""
    _own_code(page.request).keep(code)
    return page.go_by_way_of("accounts:recovery_code")


class RecoveryCodePage(LoginRequiredMixin, SitePage):
    template_name = "accounts/recovery_code.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        code = _own_code(self.request).show()
        still_works = code and recovery_codes.digest(code) == user_of(self.request).recovery_digest
        return super().get_context_data(code=code if still_works else None, **context)


def _own_code(request: HttpRequest) -> ShownSecret:
    return ShownSecret(request, "recovery-code")
