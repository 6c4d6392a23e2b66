"""The session middleware."""

from http import HTTPStatus

from django.contrib.sessions import middleware
from django.http import HttpRequest, HttpResponse

from accounts.common.views import forget_shown_secret
from accounts.services import browsers


class SessionMiddleware(middleware.SessionMiddleware):
    """Django's middleware, which also renews the session and forgets a secret once its page has been left.

    A request that has not read its session still makes no query.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.session.accessed and response.status_code < HTTPStatus.BAD_REQUEST:
            browsers.renew_if_due(request)
            if _is_whole_page(request, response):
                forget_shown_secret(request)
        return super().process_response(request, response)


def _is_whole_page(request: HttpRequest, response: HttpResponse) -> bool:
    """False for a redirect, and for a fragment that an open page has fetched."""
    is_html = response.status_code == HTTPStatus.OK and response.get("Content-Type", "").startswith("text/html")
    return is_html and "HX-Request" not in request.headers
