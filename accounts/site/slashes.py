from http import HTTPStatus

from django.http import HttpResponsePermanentRedirect
from django.middleware.common import CommonMiddleware


class _RedirectWithBody(HttpResponsePermanentRedirect):
    status_code = HTTPStatus.PERMANENT_REDIRECT


class KeepMethodMiddleware(CommonMiddleware):
    """Adds a missing final slash with a 308. After the usual 301, a client would turn its POST into a GET."""

    response_redirect_class = _RedirectWithBody
