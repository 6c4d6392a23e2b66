"""Counters in the cache, which all processes share, and the address that a request is counted under."""

from ipaddress import IPv6Address, ip_address, ip_network

from django.core.cache import cache
from django.http import HttpRequest


def increase(key: str, lifetime_seconds: int) -> int:
    """Returns the new count. The lifetime runs from the first."""
    while True:
        try:
            return cache.incr(key)
        except ValueError:
            if cache.add(key, 1, lifetime_seconds):
                return 1


def address_of(request: HttpRequest) -> str:
    """One IPv6 subscriber has a whole /64 to choose from."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)
