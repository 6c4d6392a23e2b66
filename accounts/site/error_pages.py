"""What a person sees when a request fails. Under /api/ the same failures are JSON."""

import sys
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any

from asgiref.sync import iscoroutinefunction, markcoroutinefunction
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.site import disk
from accounts.site.api_errors import csrf_error, error_for, error_for_failure, is_api, is_https_not_set_up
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
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE if too_large else HTTPStatus.BAD_REQUEST
    return respond_bare(request, status, error_for(status))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _respond(request, "errors/forbidden.html", HTTPStatus.FORBIDDEN, error_for(HTTPStatus.FORBIDDEN))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _respond(request, "errors/not_found.html", HTTPStatus.NOT_FOUND, error_for(HTTPStatus.NOT_FOUND))


def server_error(request: HttpRequest) -> HttpResponse:
    failure = sys.exception()
    status = HTTPStatus.SERVICE_UNAVAILABLE if disk.is_full(failure) else HTTPStatus.INTERNAL_SERVER_ERROR
    return respond_bare(request, status, error_for_failure(failure))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    template = "errors/refused.html" if is_https_not_set_up(request) else "errors/csrf.html"
    return _respond(request, template, HTTPStatus.FORBIDDEN, csrf_error(request))


def _respond(request: HttpRequest, template: str, status: int, error: dict[str, str]) -> HttpResponse:
    if is_api(request):
        return JsonResponse(error, status=status)
    back = _previous_page(request)
    # Logging in from here must not lead on to an address that takes only a POST.
    destination = request.get_full_path() if request.method == "GET" else back or "/"
    return render(request, template, {**error, "back": back, "destination": destination}, status=status)


def respond_bare(request: HttpRequest, status: int, error: dict[str, str]) -> HttpResponse:
    """Reads nothing from the request or the database: either may be what is broken."""
    if is_api(request):
        return JsonResponse(error, status=status)
    return HttpResponse(render_to_string("errors/bare.html", error), status=status)


def _previous_page(request: HttpRequest) -> str | None:
    referer = request.headers.get("Referer")
    return referer if url_has_allowed_host_and_scheme(referer, {request.get_host()}) else None
