"""Who may do what.

Each line of the text files here is an address, and for each method the people whom it lets in.
`{names}` and the people are those of world.py, where a module of this package may add rows with `furnish(world)`.
A query's values also go into the body of a POST.

  all         anybody, logged in or not        users       anybody who is logged in
  members     of the club                      seated      the member who sits at its tables, and is their host
  organisers  its owner and organisers         owner       its owner
  moderators  moderators, staff and the admin  staff       staff and the admin
  admin       the superuser                    nobody

No rank on the site gives a right in a club, and no rank in a club gives one in another.
"""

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
    lines = [
        line for path in sorted(Path(__file__).parent.glob("*.txt")) for line in path.read_text("utf-8").splitlines()
    ]
    for address, *words in (line.split() for line in lines if line.startswith("/")):
        yield address, {method: _GROUPS[group] for method, group in zip(words[::2], words[1::2], strict=True)}


SOCKETS = {address: rights["SOCKET"] for address, rights in _read() if "SOCKET" in rights}
ROUTES = {address: rights for address, rights in _read() if "SOCKET" not in rights}


def taking(method):
    """Each address that somebody may use by that method, with the people who may."""
    return [(address, rights[method]) for address, rights in ROUTES.items() if rights.get(method)]
