"""The Content-Security-Policy header."""

from contextlib import suppress
from typing import Any

from csp.constants import SELF
from csp.middleware import CSPMiddleware
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase


class ContentPolicyMiddleware(CSPMiddleware):
    """Adds this host's WebSocket origin to the policy. Before iOS 15.4, Safari does not count it as 'self'."""

    def get_policy_parts(self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False) -> Any:
        parts = super().get_policy_parts(request, response, report_only)
        if not report_only:
            with suppress(DisallowedHost):
                sockets = f"{'wss' if request.is_secure() else 'ws'}://{request.get_host()}"
                parts.update = {"connect-src": [SELF, sockets], **(parts.update or {})}
        return parts
