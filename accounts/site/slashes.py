from http import HTTPStatus

from django.http import HttpRequest, HttpResponseBase, HttpResponsePermanentRedirect, HttpResponseRedirect
from django.middleware.common import CommonMiddleware
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path

from accounts.site.api_errors import is_api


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
