"""Pages are Chinese until the switch says otherwise; the API and sockets also listen to Accept-Language."""

from collections.abc import Awaitable, Callable
from typing import Any

from asgiref.sync import iscoroutinefunction, markcoroutinefunction
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation
from django.utils.cache import patch_vary_headers

from accounts.site.api_errors import is_api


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
