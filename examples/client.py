"""Registers a bot's account and plays one hand of each game, with nothing but the standard library.

    python examples/client.py http://127.0.0.1:8000

docs/api.md is the manual, and /api/v1/docs/ describes each view. To write a bot of your own, start from bot.py.
"""

import json
import secrets
import sys
import time
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

Json = dict[str, Any]

ATTEMPTS = 30  # about a second apart, so a call outlasts a restart of the server


class Refused(Exception):
    def __init__(self, error: Json) -> None:
        super().__init__(error["message"])
        self.code = error["code"]


class Client:
    def __init__(self, site: str, token: str | None = None) -> None:
        self.site = site.rstrip("/")
        self.headers = {"Content-Type": "application/json", "Accept-Language": "en"}
        if token:
            self.headers["Authorization"] = f"Bearer {token}"

    def register(self, username: str, password: str) -> None:
        """Next time, `auth/login/` gives a token for the same account."""
        token = self.call("auth/register/", {"username": username, "password": password, "is_bot": True})["token"]
        self.headers["Authorization"] = f"Bearer {token}"

    def call(self, path: str, body: Json | None = None) -> Any:
        """A GET, or with a body a POST. Each try has the same key, so the server acts only once."""
        headers = self.headers if body is None else self.headers | {"Idempotency-Key": secrets.token_hex(16)}
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{self.site}/api/v1/{path}", data, headers)
        for _attempt in range(ATTEMPTS):
            try:
                with urlopen(request, timeout=60) as response:
                    return json.load(response)
            except HTTPError as error:
                if error.code < 500 and error.code != 429:
                    raise Refused(json.load(error)) from None
                time.sleep(int(error.headers.get("Retry-After", 1)))
            except (OSError, HTTPException):
                time.sleep(1)
        raise ConnectionError(f"No answer from {request.full_url}")


def choose(view: Json, hints: list[Json]) -> Json:
    """`view` is all that this seat may know; `hints` are legal actions, best first."""
    return hints[0]


def play(client: Client, table: Json) -> Json:
    """From any snapshot of a table to its last."""
    path = f"tables/{table['id']}/"
    while table["status"] != "finished":
        view = table["view"]
        hints = client.call(f"{path}hints/")["actions"] if view and table["seat"] in view["turn"] else []
        if hints:
            move = {"id": secrets.token_hex(8), "turn_id": table["turn_id"], "action": choose(view, hints)}
            try:
                table = client.call(f"{path}actions/", move)
                continue
            except Refused as refusal:
                if refusal.code != "stale_turn":  # the clock ran out, and the table has moved on
                    raise
        table = client.call(f"{path}?after={table['version']}")
    return table


def main(site: str) -> None:
    client = Client(site)
    client.register(f"bot{secrets.token_hex(4)}", secrets.token_urlsafe())
    for game in client.call("games/")["results"]:
        table = play(client, client.call("tables/against-bots/", {"rules": {"game": game["name"]}, "hands": 1}))
        sys.stdout.write(f"{game['name']}: scored {table['totals'][table['seat']]} at {site}/t/{table['id']}/\n")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000")
