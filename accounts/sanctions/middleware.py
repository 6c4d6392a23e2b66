"""Shows a barred user their sanction. Otherwise they would just seem logged out, and a guest could never learn why."""

from collections.abc import Callable
from typing import Any, Final

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from accounts.common.error_views import is_api
from accounts.sanctions.selectors import Barred, sanction_barring_session

_OPEN_TO_BARRED: Final = {
    "accounts:logout",
    "api:logout",
    "api:me-export",
    "me:export",
    "me:export_by_password",
    "set_language",
}


class BarredNoticeMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        if request.resolver_match and request.resolver_match.view_name in _OPEN_TO_BARRED:
            return None
        sanction = sanction_barring_session(request)
        if sanction is None:
            return None
        refusal = Barred(sanction)
        if is_api(request):
            return JsonResponse(refusal.as_json(), status=refusal.status)
        response = render(request, "moderation/barred.html", {"sanction": sanction}, status=refusal.status)
        add_never_cache_headers(response)
        return response
