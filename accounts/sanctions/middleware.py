"""Tells a barred person's browser why. Without it they would seem logged out, and a guest has no login to try."""

from collections.abc import Callable
from typing import Any, Final

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin

from accounts.common.error_views import is_api
from accounts.models import Sanction
from accounts.sanctions.selectors import Barred

_STILL_OPEN: Final = {"accounts:logout", "set_language", "me:export", "me:export_by_password", "api:me-export"}


def bar_on_session(request: HttpRequest) -> Sanction | None:
    """The suspension or ban that is all that keeps this browser from being logged in."""
    if "Authorization" in request.headers or SESSION_KEY not in request.session or request.user.is_authenticated:
        return None
    sanctions = Sanction.objects.filter(user=request.session.get(SESSION_KEY, 0)).select_related("user")
    sanction = sanctions.barring().in_force().first()
    # Django does not check the password's hash of an inactive user.
    session_hash = request.session.get(HASH_SESSION_KEY, "")
    return sanction if sanction and constant_time_compare(session_hash, sanction.user.get_session_auth_hash()) else None


class BarredNoticeMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        if request.resolver_match and request.resolver_match.view_name in _STILL_OPEN:
            return None
        sanction = bar_on_session(request)
        if sanction is None:
            return None
        refusal = Barred(sanction)
        if is_api(request):
            return JsonResponse(refusal.as_json(), status=refusal.status)
        response = render(request, "moderation/barred.html", {"sanction": sanction}, status=refusal.status)
        add_never_cache_headers(response)
        return response
