"""Turns every error into a response: `{"code", "message"}` under /api/, and an error page elsewhere."""

import sys
from collections.abc import Callable, Iterator, Mapping
from http import HTTPStatus
from typing import Any

from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import exceptions, views
from rest_framework.response import Response
from rest_framework.settings import api_settings

from accounts.common import errors
from accounts.common.errors import Refused

_BY_STATUS = {
    400: ("bad_request", gettext_lazy("The request could not be understood.")),
    401: ("not_authenticated", gettext_lazy("Please log in first.")),
    403: ("forbidden", gettext_lazy("You are not allowed to do that.")),
    404: ("not_found", gettext_lazy("There is nothing at this address.")),
    405: ("method_not_allowed", gettext_lazy("This address does not take that HTTP method.")),
    406: ("not_acceptable", gettext_lazy("This address answers only in JSON.")),
    413: ("too_large", gettext_lazy("The request is too large.")),
    415: ("unsupported_media_type", gettext_lazy("Send JSON, with Content-Type: application/json.")),
    429: ("throttled", gettext_lazy("Too many requests. Please slow down.")),
    500: ("server_error", gettext_lazy("Something went wrong on our side. Please try again in a moment.")),
    503: ("overloaded", gettext_lazy("The site is very busy. Please try again in a few seconds.")),
}


def is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def error_for(status: int) -> dict[str, str]:
    """The default code and message for an HTTP status."""
    code, message = _BY_STATUS.get(status) or _BY_STATUS[status // 100 * 100]
    return {"code": code, "message": str(message)}


def error_for_failure(failure: BaseException | None) -> dict[str, str]:
    """The code and message for an exception that is the server's fault."""
    if errors.is_disk_full(failure):
        message = _("The server’s disk is full, so this was not saved. Please tell whoever runs the site.")
        return {"code": "disk_full", "message": message}
    return error_for(HTTPStatus.INTERNAL_SERVER_ERROR)


def browser_uses_https(headers: Mapping[str, str]) -> bool:
    """Whether a proxy (trusted or not), or the `Origin` of one of our own pages, says that the request used HTTPS."""
    scheme, _separator, host = headers.get("origin", "").partition("://")
    is_our_page = host == headers.get("host") or headers.get("sec-fetch-site") == "same-origin"
    return headers.get("x-forwarded-proto") == "https" or (scheme == "https" and is_our_page)


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    """DRF's exception handler. If it returns None, Django logs the exception and calls `server_error`."""
    if isinstance(error, Refused):
        views.set_rollback()
        return Response(error.as_json(), status=error.status, headers=error.headers)
    if isinstance(error, RequestDataTooBig):
        return Response(error_for(HTTPStatus.REQUEST_ENTITY_TOO_LARGE), status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    if not isinstance(error, exceptions.APIException | Http404 | PermissionDenied):
        return None
    response = views.exception_handler(error, context)
    if response is not None:
        response.data = _describe(context["request"], error, response.status_code)
    return response


def invalid_input(error: exceptions.ValidationError) -> dict[str, Any]:
    """The body for a validation error. `fields` has the messages by field, and `message` has them all."""
    fields: dict[str, list[str]] = {}
    sentences = []
    for field, message in _problems(error.detail):
        if field:
            fields.setdefault(field, []).append(message)
        sentences.append(_("%(field)s: %(problem)s") % {"field": field, "problem": message} if field else message)
    return {"code": "invalid_input", "message": " ".join(sentences), "fields": fields}


class RefusalMiddleware:
    """Turns an uncaught `Refused` into an error response."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        return self.get_response(request)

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
    status = HTTPStatus.SERVICE_UNAVAILABLE if errors.is_disk_full(failure) else HTTPStatus.INTERNAL_SERVER_ERROR
    return respond_bare(request, status, error_for_failure(failure))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    template = "errors/refused.html" if _is_https_not_set_up(request) else "errors/csrf.html"
    return _respond(request, template, HTTPStatus.FORBIDDEN, _csrf_error(request))


def respond_bare(request: HttpRequest, status: int, error: dict[str, str]) -> HttpResponse:
    """An error response that uses no session, user or database, because one of those may be what failed."""
    if is_api(request):
        return JsonResponse(error, status=status)
    return HttpResponse(render_to_string("errors/bare.html", error), status=status)


def _describe(request: HttpRequest, error: Exception, status: int) -> dict[str, Any]:
    if isinstance(error, exceptions.ValidationError):
        return invalid_input(error)
    if isinstance(error, exceptions.AuthenticationFailed):
        return {"code": "invalid_token", "message": _("Your login is no longer valid. Please log in again.")}
    # DRF identifies a CSRF failure only by this untranslated text.
    if isinstance(error, exceptions.PermissionDenied) and str(error.detail).startswith("CSRF Failed"):
        return _csrf_error(request)
    return error_for(status)


def _problems(detail: object, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    """Yields each message with its field, such as `rules.game`. The field is empty if it is about the whole body."""
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _problems(inner, path if key == api_settings.NON_FIELD_ERRORS_KEY else (*path, str(key)))
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _problems(inner, path if isinstance(inner, str) else (*path, str(index)))
    elif not path and getattr(detail, "code", None) == "null":  # DRF has no translation for this message
        yield "", _("The body must be a JSON object.")
    else:
        yield ".".join(path), str(detail)


def _is_https_not_set_up(request: HttpRequest) -> bool:
    """Whether the browser uses HTTPS but Django does not know. Django then refuses every form as cross-origin."""
    return not request.is_secure() and browser_uses_https(request.headers)


def _respond(request: HttpRequest, template: str, status: int, error: dict[str, str]) -> HttpResponse:
    if is_api(request):
        return JsonResponse(error, status=status)
    back = _previous_page(request)
    # The page's log-in link must not lead back to a URL that accepts only POST.
    destination = request.get_full_path() if request.method == "GET" else back or "/"
    return render(request, template, {**error, "back": back, "destination": destination}, status=status)


def _previous_page(request: HttpRequest) -> str | None:
    referer = request.headers.get("Referer")
    return referer if url_has_allowed_host_and_scheme(referer, {request.get_host()}) else None


def _csrf_error(request: HttpRequest) -> dict[str, str]:
    if _is_https_not_set_up(request):
        message = _(
            "This site is opened over HTTPS, but its server is not set up for that. "
            "Whoever runs it must set DIZHU_URL and DIZHU_TRUSTED_PROXIES."
        )
    else:
        message = _("This page is out of date. Reload it and try again.")
    return {"code": "csrf_failed", "message": message}
