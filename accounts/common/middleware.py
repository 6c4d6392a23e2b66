"""Middleware that chooses each request's language, and redirects an address that is nearly right."""

from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any

from asgiref.sync import iscoroutinefunction, markcoroutinefunction
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, HttpResponsePermanentRedirect, HttpResponseRedirect
from django.middleware.common import CommonMiddleware
from django.urls import is_valid_path
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.encoding import escape_uri_path

from accounts.common.error_views import is_api

# WAS: Pages are Chinese until the switch says otherwise; the API and sockets also listen to Accept-Language.


def page_language(request: HttpRequest) -> str:
    """Many phones in China announce English, so a page ignores what the browser asks for."""
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return chosen if chosen in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE


def client_language(request: HttpRequest) -> str:
    """The cookie, else Accept-Language, else Chinese."""
    return translation.get_language_from_request(request)


class LanguageMiddleware:
    """Runs in either mode, so that it costs no hop between threads."""

    sync_capable = True
    async_capable = True

    def __init__(self, get_response: Callable[[HttpRequest], Any]) -> None:
        self.get_response = get_response
        self.is_async = iscoroutinefunction(get_response)
        if self.is_async:
            markcoroutinefunction(self)

    def __call__(self, request: HttpRequest) -> HttpResponseBase | Awaitable[HttpResponseBase]:
        request.LANGUAGE_CODE = client_language(request) if is_api(request) else page_language(request)
        if self.is_async:
            return self._respond_async(request)
        with translation.override(request.LANGUAGE_CODE):
            return _labelled(request, self.get_response(request))

    async def _respond_async(self, request: HttpRequest) -> HttpResponseBase:
        with translation.override(request.LANGUAGE_CODE):
            return _labelled(request, await self.get_response(request))


def _labelled(request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
    response.headers.setdefault("Content-Language", request.LANGUAGE_CODE)
    patch_vary_headers(response, ["Cookie", "Accept-Language"] if is_api(request) else ["Cookie"])
    return response


class _RedirectWithBody(HttpResponsePermanentRedirect):
    status_code = HTTPStatus.PERMANENT_REDIRECT


class KeepMethodMiddleware(CommonMiddleware):
    """Adds a missing final slash with a 308. After the usual 301, a client would turn its POST into a GET.

    It also sends a browser from an address that takes only a form to the page above it. A refused form leaves such an
    address in the browser, which then opens it to switch language or to restore the tab.
    """

    response_redirect_class = _RedirectWithBody

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED and request.method == "GET" and not is_api(request):
            return HttpResponseRedirect(escape_uri_path(_page_above(request.path)))
        return super().process_response(request, response)


def _page_above(path: str) -> str:
    above = path.rstrip("/").rpartition("/")[0] + "/"
    return above if above == "/" or is_valid_path(above) else _page_above(above)
