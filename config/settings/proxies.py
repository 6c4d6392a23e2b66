"""How the world reaches the site: its public address, the proxies in front of it, and other origins that call it."""

import ipaddress
import os
import re
from typing import NamedTuple
from urllib.parse import urlsplit

Network = ipaddress.IPv4Network | ipaddress.IPv6Network

_DEFAULT_PORTS = {"http": 80, "https": 443}
_LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"]


class Address(NamedTuple):
    """The site's address as a browser sends it: in lower-case ASCII, without a default port."""

    scheme: str
    host: str
    authority: str

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.authority}"


def address() -> Address | None:
    """`DIZHU_URL`, if it is set. Raises `ValueError` with a message for the operator."""
    url = os.environ.get("DIZHU_URL", "").strip()
    try:
        return _parse(url) if url else None
    except ValueError:
        raise ValueError("DIZHU_URL must be the site's address with no path, such as https://ddz.example.com") from None


def allowed_hosts() -> list[str]:
    named = _listed("DIZHU_ALLOWED_HOSTS")
    if public := address():
        return [public.host, *named, *_LOOPBACK_NAMES]  # health checks use the loopback address
    # We cannot know the LAN address in advance. A forged Host header does no harm, because the site sends no e-mail.
    return named or ["*"]


def trusted_proxies() -> list[Network]:
    """Raises `ValueError` with a message for the operator."""
    try:
        return [ipaddress.ip_network(entry, strict=False) for entry in _listed("DIZHU_TRUSTED_PROXIES")]
    except ValueError:
        raise ValueError(
            "DIZHU_TRUSTED_PROXIES must list addresses or networks, such as 127.0.0.1,10.0.0.0/24"
        ) from None


def api_origins() -> list[str]:
    """The origins whose pages may call the API. Raises `ValueError` with a message for the operator."""
    try:
        return [_origin(entry) for entry in _listed("DIZHU_API_ORIGINS")]
    except ValueError:
        raise ValueError(
            "DIZHU_API_ORIGINS must list origins with no path and no *, such as https://app.example.com"
        ) from None


def _origin(url: str) -> str:
    """An app that wraps a web view has a scheme of its own, as in capacitor://localhost."""
    in_app = re.fullmatch(r"((?!https?:)[a-z][a-z0-9+.-]*://[a-z0-9.-]+)/?", url.lower())
    return in_app[1] if in_app else _parse(url).origin


def _parse(url: str) -> Address:
    parts = urlsplit(url)
    name = (parts.hostname or "").encode("idna").decode()
    is_bare = parts.path in ("", "/") and not (parts.query or parts.fragment or "@" in parts.netloc)
    if parts.scheme not in _DEFAULT_PORTS or not is_bare or not re.fullmatch(r"[a-z0-9.:-]+", name):
        raise ValueError(url)
    host = f"[{name}]" if ":" in name else name
    has_usual_port = parts.port in (None, _DEFAULT_PORTS[parts.scheme])
    return Address(parts.scheme, host, host if has_usual_port else f"{host}:{parts.port}")


def _listed(variable: str) -> list[str]:
    return os.environ.get(variable, "").replace(",", " ").split()
