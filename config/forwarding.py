"""The client's address and scheme as a trusted proxy reports them. Anybody else's report is ignored."""

from collections.abc import Awaitable, Callable, Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any, Final

from config.public import Network

Scope = dict[str, Any]

_SCHEMES: Final = {"http": {"http": "http", "https": "https"}, "websocket": {"http": "ws", "https": "wss"}}


class ForwardedMiddleware:
    """Corrects the scope itself, so that pages, the API, throttles and sockets need know nothing of proxies."""

    def __init__(self, inner: Callable[..., Awaitable[None]], proxies: Sequence[Network]) -> None:
        self._inner, self._proxies = inner, proxies

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        await self._inner(self._corrected(scope) if self._proxies else scope, receive, send)

    def _corrected(self, scope: Scope) -> Scope:
        client = parse_address(scope["client"][0]) if scope.get("client") else None
        if client is None or not self._is_proxy(client):
            return scope
        # Each proxy adds its own peer at the end. Whatever stands before the first stranger is that stranger's word.
        hops = header_items(scope, b"x-forwarded-for")
        while hops and self._is_proxy(client) and (earlier := parse_address(hops.pop())):
            client = earlier
        corrected = {**scope, "client": (str(client), 0)}
        schemes = header_items(scope, b"x-forwarded-proto")
        if schemes and (scheme := _SCHEMES[scope["type"]].get(schemes[-1].lower())):
            corrected["scheme"] = scheme
        return corrected

    def _is_proxy(self, address: IPv4Address | IPv6Address) -> bool:
        return any(address in network for network in self._proxies)


def header_items(scope: Scope, header: bytes) -> list[str]:
    lines = (value.decode("latin-1") for name, value in scope["headers"] if name == header)
    return [item.strip() for line in lines for item in line.split(",")]


def parse_address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
