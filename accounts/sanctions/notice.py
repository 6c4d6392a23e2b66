"""Tells a barred person's browser why. Without it they would seem logged out, and a guest has no login to try."""

from collections.abc import Callable
from typing import Any, Final

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from accounts.models import Sanction
from accounts.sanctions.standing import Barred
from accounts.site.api_errors import is_api

_STILL_OPEN: Final = {"accounts:logout", "set_language"}


class BarredNoticeMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        if "Authorization" in request.headers or SESSION_KEY not in request.session or request.user.is_authenticated:
            return None
        if request.resolver_match and request.resolver_match.view_name in _STILL_OPEN:
            return None
        sanction = Sanction.objects.filter(user=request.session.get(SESSION_KEY, 0)).barring().in_force().first()
        if sanction is None:
            return None
        refusal = Barred(sanction)
        if is_api(request):
            return JsonResponse(refusal.as_json(), status=refusal.status)
        response = render(request, "moderation/barred.html", {"sanction": sanction}, status=refusal.status)
        add_never_cache_headers(response)
        return response
