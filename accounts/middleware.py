from http import HTTPStatus

from django.contrib.sessions import middleware
from django.http import HttpRequest, HttpResponse

from accounts.services import browsers
from accounts.views import forget_shown_secret


class SessionMiddleware(middleware.SessionMiddleware):
    """Django's, with some upkeep before it saves. A request that has not read its session still costs no query."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.session.accessed and response.status_code < HTTPStatus.BAD_REQUEST:
            browsers.renew_if_due(request)
            if _is_whole_page(request, response):
                forget_shown_secret(request)
        return super().process_response(request, response)


def _is_whole_page(request: HttpRequest, response: HttpResponse) -> bool:
    """Not a redirect, nor something that an open page asked for."""
    is_html = response.status_code == HTTPStatus.OK and response.get("Content-Type", "").startswith("text/html")
    return is_html and "HX-Request" not in request.headers
