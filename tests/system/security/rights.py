"""Reads rights.txt."""

from pathlib import Path

_MEMBERS = ["owner", "organiser", "player", "member"]
_USERS = ["outsider", "rival", *_MEMBERS, "admin", "staff", "moderator"]
EVERYBODY = [*_USERS, "anonymous"]
_GROUPS = {
    "all": EVERYBODY,
    "users": _USERS,
    "members": _MEMBERS,
    "seated": ["player"],
    "organisers": ["owner", "organiser"],
    "owner": ["owner"],
    "moderators": ["admin", "staff", "moderator"],
    "staff": ["admin", "staff"],
    "admin": ["admin"],
    "nobody": [],
}


def _read():
    lines = Path(__file__).with_name("rights.txt").read_text("utf-8").splitlines()
    for address, *words in (line.split() for line in lines if line.startswith("/")):
        yield address, {method: _GROUPS[group] for method, group in zip(words[::2], words[1::2], strict=True)}


SOCKETS = {address: rights["SOCKET"] for address, rights in _read() if "SOCKET" in rights}
ROUTES = {address: rights for address, rights in _read() if "SOCKET" not in rights}


def taking(method):
    """Each address that somebody may use by that method, with the people who may."""
    return [(address, rights[method]) for address, rights in ROUTES.items() if rights.get(method)]
