"""The limit on API requests."""

import time
from typing import TYPE_CHECKING, Final

from django.conf import settings
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from accounts.site import counters

if TYPE_CHECKING:  # it imports this module
    from rest_framework.views import APIView

# A caller's counters are reused in turn, because a cache in memory keeps an expired key until it is full.
_COUNTERS: Final = 10


class RequestsPerSecond(BaseThrottle):
    """For each account, however many devices it has; for a stranger, by address."""

    def allow_request(self, request: Request, view: "APIView") -> bool:
        caller = request.user.pk or counters.address_of(request)
        count = counters.increase(f"requests:{caller}:{int(time.time()) % _COUNTERS}", _COUNTERS - 1)
        return count <= settings.DIZHU_REQUESTS_PER_SECOND

    def wait(self) -> float:
        return 1
