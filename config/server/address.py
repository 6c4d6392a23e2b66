"""The address that the server listens on, and the start-up message that shows it."""

import io
import ipaddress
import os
import socket
from contextlib import suppress

import ifaddr
import segno
from django.core.management import CommandError

_EVERYWHERE = {"0.0.0.0", "::"}
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "tap")
_CONTAINER_MARKS = ("/.dockerenv", "/run/.containerenv")  # Docker's and Podman's
_IN_A_CONTAINER = (
    "This is a container, so phones need the host's address and the port that you published. "
    "To get its QR code, set DIZHU_URL to it, such as http://192.168.1.5:8000"
)


def cannot_listen(host: str, port: int, error: Exception) -> CommandError:
    reason = getattr(error, "strerror", "no such host")
    return CommandError(f"Cannot listen on {host}, port {port} ({reason}). Try another --port or --host.")


def reserve(host: str, port: int) -> socket.socket:
    """Bind the address while the server starts. Port 0 becomes a free port.

    The socket does not listen, so a proxy's connection fails at once and the proxy tries another process.
    """
    try:
        choices = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(choices, key=lambda choice: choice[0] != socket.AF_INET)
        reserved = socket.socket(family)
        if os.name == "posix":  # this lets a restart reuse the port; on Windows it would take over a busy port
            reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(address)
    except (OSError, UnicodeError) as error:
        raise cannot_listen(host, port, error) from None
    return reserved


def welcome(host: str, port: int, encoding: str, public_origin: str | None = None) -> str:
    if host not in _EVERYWHERE:
        lines = [f"Dizhu is ready at {_url(host, port)}"]
        if ipaddress.ip_address(host).is_loopback:
            lines.append("To let phones on this network in, add --host 0.0.0.0")
        return "\n".join(lines)
    lines = [f"Dizhu is ready at {_url('127.0.0.1', port)}"]
    if public_origin:
        return "\n".join([*lines, f"Phones: {public_origin}/", _qr_code(f"{public_origin}/", encoding)])
    if any(map(os.path.exists, _CONTAINER_MARKS)):
        return "\n".join([*lines, _IN_A_CONTAINER])
    urls = [_url(address, port) for address in lan_addresses()]
    if not urls:
        return "\n".join([*lines, "This machine is on no network, so phones cannot reach it."])
    lines += [f"Phones on this network: {url}" for url in urls]
    return "\n".join([*lines, _qr_code(urls[0], encoding)])


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest Wi-Fi first."""
    found = []
    for adapter in ifaddr.get_adapters():
        for address in (ipaddress.IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not address.is_loopback:
                unlikely = (address.is_link_local, adapter.nice_name.startswith(_VIRTUAL_ADAPTERS), address.is_global)
                found.append((unlikely, not str(address).startswith("192.168."), str(address)))
    return [address for *_, address in sorted(found)]


def own_origin(host: str, port: int) -> str:
    """The origin at which a browser on this machine reaches the server."""
    return _url("127.0.0.1" if host in _EVERYWHERE else host, port).removesuffix("/")


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _qr_code(url: str, encoding: str) -> str:
    """Draw with half blocks if the terminal's encoding has them, and otherwise with coloured spaces."""
    compact = False
    with suppress(UnicodeError):
        compact = bool("▀▄█".encode(encoding))
    drawing = io.StringIO()
    segno.make_qr(url).terminal(out=drawing, border=2, compact=compact)
    return drawing.getvalue()
