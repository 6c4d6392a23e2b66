"""ASGI middleware that finds the client's address behind a proxy, and refuses plain HTTP from the internet."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import cache
from http import HTTPStatus
from io import BytesIO
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from pathlib import Path
from typing import Any, Final

import ifaddr
from cachetools.func import ttl_cache
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.common import error_views
from accounts.common.error_views import browser_uses_https, is_api
from accounts.common.middleware import client_language, page_language
from config.settings import home
from config.settings.proxies import Network

Scope = dict[str, Any]

_SCHEMES: Final = {"http": {"http": "http", "https": "https"}, "websocket": {"http": "ws", "https": "wss"}}

_SUBNET_BITS: Final = 64

_logger = logging.getLogger(__name__)


class ForwardedMiddleware:
    """Takes the client's address and scheme from X-Forwarded headers, but only from a trusted proxy.

    It changes the ASGI scope, so no view, throttle or socket needs to know about proxies.
    """

    def __init__(self, inner: Callable[..., Awaitable[None]], proxies: Sequence[Network]) -> None:
        self._inner, self._proxies = inner, proxies

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        await self._inner(self._corrected(scope) if self._proxies else scope, receive, send)

    def _corrected(self, scope: Scope) -> Scope:
        client = _parse_address(scope["client"][0]) if scope.get("client") else None
        if client is None or not self._is_proxy(client):
            return scope
        # Each proxy appends its peer's address. Read from the end, and stop at the first untrusted one: it could lie.
        hops = _header_items(scope, b"x-forwarded-for")
        while hops and self._is_proxy(client) and (earlier := _parse_address(hops.pop())):
            client = earlier
        corrected = {**scope, "client": (str(client), 0)}
        schemes = _header_items(scope, b"x-forwarded-proto")
        if schemes and (scheme := _SCHEMES[scope["type"]].get(schemes[-1].lower())):
            corrected["scheme"] = scheme
        return corrected

    def _is_proxy(self, address: IPv4Address | IPv6Address) -> bool:
        return any(address in network for network in self._proxies)


class PlainHttpMiddleware:
    """Plain HTTP exposes passwords, so by default it is served only to the server's own network.

    This goes inside `ForwardedMiddleware`, so that it sees the client behind a trusted proxy.
    """

    def __init__(self, inner: Callable[..., Awaitable[None]]) -> None:
        self._inner = inner

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        if scope.get("scheme") in ("https", "wss") or _is_harmless(scope) or _may_use_plain_http(scope):
            await self._inner(scope, receive, send)
            return
        _warn_once()
        if scope["type"] == "websocket":
            await send({"type": "websocket.close"})
            return
        response = _refusal(ASGIRequest({**scope, "query_string": b""}, BytesIO()))
        headers = [(name.encode(), value.encode()) for name, value in response.items()]
        await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
        await send({"type": "http.response.body", "body": response.content})


def untrusted_proxy_file() -> Path:
    """If a request came through a proxy that is not in the settings, this file has its address for `dizhu doctor`."""
    return home.location() / "untrusted_proxy"


def _header_items(scope: Scope, header: bytes) -> list[str]:
    lines = (value.decode("latin-1") for name, value in scope["headers"] if name == header)
    return [item.strip() for line in lines for item in line.split(",")]


def _parse_address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def _is_harmless(scope: Scope) -> bool:
    """The health check is always served, and so are static files, which the error page needs."""
    return bool(scope["path"] == "/healthz" or scope["path"].startswith(settings.STATIC_URL))


def _may_use_plain_http(scope: Scope) -> bool:
    peer = scope["client"][0] if scope.get("client") else ""
    is_from_private = not _is_public(peer)
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    if is_from_private and browser_uses_https(headers):
        _note_proxy(peer)
        return True
    if settings.DIZHU_ALLOW_PUBLIC_HTTP or (settings.DIZHU_HTTPS and scope["type"] == "http"):  # Django redirects it
        return True
    # We believe even an untrusted proxy when it says that its client is public, because that lie would gain nothing.
    forwarded = _header_items(scope, b"x-forwarded-for") + _header_items(scope, b"x-real-ip")
    if is_from_private and any(map(_is_public, forwarded)):
        _note_proxy(peer)
        return False
    return is_from_private


def _is_public(text: str) -> bool:
    address = _parse_address(text)
    if address is None or not address.is_global:
        return False
    return not (isinstance(address, IPv6Address) and any(address in subnet for subnet in _own_ipv6_subnets()))


@ttl_cache(ttl=60)
def _own_ipv6_subnets() -> list[IPv6Network]:
    """With IPv6, a phone on the same Wi-Fi has a public address, in the same /64 as this machine."""
    addresses = (ip.ip[0] for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv6)
    return [IPv6Network((address, _SUBNET_BITS), strict=False) for address in addresses]


def _note_proxy(address: str) -> None:
    with suppress(OSError):
        if not untrusted_proxy_file().exists():
            untrusted_proxy_file().write_text(address, "utf-8")


@cache
def _warn_once() -> None:
    _logger.warning(
        "A public address was refused, because this site has no HTTPS. Set up HTTPS with DIZHU_URL and "
        "DIZHU_TRUSTED_PROXIES, or accept the risk with DIZHU_ALLOW_PUBLIC_HTTP=true."
    )


def _refusal(request: ASGIRequest) -> HttpResponse:
    with translation.override(client_language(request) if is_api(request) else page_language(request)):
        message = _(
            "This site is not set up for HTTPS, so it serves only its own local network. "
            "Join the same Wi-Fi, or ask whoever runs it to set up HTTPS."
        )
        return error_views.respond_bare(request, HTTPStatus.FORBIDDEN, {"code": "https_required", "message": message})
