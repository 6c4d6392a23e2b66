"""Middleware that chooses each request's language, and redirects URLs that are almost right."""

from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, HttpResponsePermanentRedirect, HttpResponseRedirect
from django.middleware.common import CommonMiddleware
from django.urls import is_valid_path
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.encoding import escape_uri_path

from accounts.common.error_views import is_api


def page_language(request: HttpRequest) -> str:
    """The language cookie, or else Chinese. Pages ignore Accept-Language, as many phones in China send English."""
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return chosen if chosen in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE


def client_language(request: HttpRequest) -> str:
    """For the API and sockets: the language cookie, or else Accept-Language, or else Chinese."""
    return translation.get_language_from_request(request)


class LanguageMiddleware:
    """Activates the request's language."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        request.LANGUAGE_CODE = client_language(request) if is_api(request) else page_language(request)
        with translation.override(request.LANGUAGE_CODE):
            return _add_language_headers(request, self.get_response(request))


class _RedirectWithBody(HttpResponsePermanentRedirect):
    status_code = HTTPStatus.PERMANENT_REDIRECT


class KeepMethodMiddleware(CommonMiddleware):
    """Adds a missing final slash with a 308. After the usual 301, a client would turn its POST into a GET.

    It also redirects a GET of a POST-only URL to the parent page. After a refused form, the browser is at such a URL,
    and it sends a GET there when the user switches language or restores the tab.
    """

    response_redirect_class = _RedirectWithBody

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED and request.method == "GET" and not is_api(request):
            return HttpResponseRedirect(escape_uri_path(_parent_page(request.path)))
        return super().process_response(request, response)


def _add_language_headers(request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
    response.headers.setdefault("Content-Language", request.LANGUAGE_CODE)
    patch_vary_headers(response, ["Cookie", "Accept-Language"] if is_api(request) else ["Cookie"])
    return response


def _parent_page(path: str) -> str:
    parent = path.rstrip("/").rpartition("/")[0] + "/"
    return parent if parent == "/" or is_valid_path(parent) else _parent_page(parent)
