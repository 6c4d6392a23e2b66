"""What a person sees when a request fails. Under /api/ the same failures are JSON."""

from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any

from asgiref.sync import iscoroutinefunction, markcoroutinefunction
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.site.api_errors import csrf_error, error_for, is_api
from accounts.site.errors import Refused


class RefusalMiddleware:
    """Lets a view leave a `Refused` uncaught. It runs in either mode, so that it costs no hop between threads."""

    sync_capable = True
    async_capable = True

    def __init__(self, get_response: Callable[[HttpRequest], Any]) -> None:
        self.get_response = get_response
        if iscoroutinefunction(get_response):
            markcoroutinefunction(self)

    def __call__(self, request: HttpRequest) -> HttpResponseBase | Awaitable[HttpResponseBase]:
        response: HttpResponseBase | Awaitable[HttpResponseBase] = self.get_response(request)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refused):
            return None
        response = _respond(request, "errors/refused.html", error.status, error.as_json())
        for name, value in error.headers.items():
            response[name] = value
        return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    too_large = isinstance(exception, RequestDataTooBig)
    return _respond_bare(request, HTTPStatus.REQUEST_ENTITY_TOO_LARGE if too_large else HTTPStatus.BAD_REQUEST)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _respond(request, "errors/forbidden.html", HTTPStatus.FORBIDDEN, error_for(HTTPStatus.FORBIDDEN))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _respond(request, "errors/not_found.html", HTTPStatus.NOT_FOUND, error_for(HTTPStatus.NOT_FOUND))


def server_error(request: HttpRequest) -> HttpResponse:
    return _respond_bare(request, HTTPStatus.INTERNAL_SERVER_ERROR)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return _respond(request, "errors/csrf.html", HTTPStatus.FORBIDDEN, csrf_error())


def _respond(request: HttpRequest, template: str, status: int, error: dict[str, str]) -> HttpResponse:
    if is_api(request):
        return JsonResponse(error, status=status)
    back = _previous_page(request)
    # Logging in from here must not lead on to an address that takes only a POST.
    destination = request.get_full_path() if request.method == "GET" else back or "/"
    return render(request, template, {**error, "back": back, "destination": destination}, status=status)


def _respond_bare(request: HttpRequest, status: int) -> HttpResponse:
    """Reads nothing from the request or the database: either may be what is broken."""
    error = error_for(status)
    if is_api(request):
        return JsonResponse(error, status=status)
    return HttpResponse(render_to_string("errors/bare.html", error), status=status)


def _previous_page(request: HttpRequest) -> str | None:
    referer = request.headers.get("Referer")
    return referer if url_has_allowed_host_and_scheme(referer, {request.get_host()}) else None
