"""A bot that plays for a rating over the socket, and carries on when the connection drops. It needs `websockets`.

    DIZHU_TOKEN=… python examples/bot.py http://127.0.0.1:8000
    dizhu arena "python examples/bot.py --arena" easy

To make it your own, change `choose`. docs/api/bots.md is the manual.
"""

import argparse
import json
import os
import random
import secrets
import sys
import time

from client import Client, Json, Refused
from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

SILENCE = 25  # seconds; the server sends a heartbeat every 10
LOW_TO_HIGH = "3456789TJQKA2XD"


def choose(view: Json, legal: list[Json]) -> Json:
    """`view` is all that this seat may know. This plays the most cards that it can, and of those the lowest."""
    plays = [action for action in legal if action["type"] == "play"]
    if not plays:
        return random.choice(legal[:2])
    return min(plays, key=lambda play: (-len(play["cards"]), max(LOW_TO_HIGH.index(card[0]) for card in play["cards"])))


def play(client: Client, table_id: str) -> Json:
    """Plays a table to its end, and returns its last snapshot. A new socket starts with the table as it is now."""
    url = f"{client.site.replace('http', 'ws', 1)}/ws/v1/tables/{table_id}/"
    while True:
        try:
            with connect(url, additional_headers=client.headers) as socket:
                return follow(client, socket)
        except Refused as refusal:
            if refusal.code not in {"overloaded", "server_error", "disk_full", "paused"}:
                raise
        except InvalidStatus as refusal:
            if refusal.response.status_code == 403:  # the token has ended
                raise
        except (OSError, WebSocketException):
            pass
        sys.stderr.write("Reconnecting\n")
        time.sleep(1 + random.random())


def follow(client: Client, socket: ClientConnection) -> Json:
    answered = None  # the turn in which we last sent something
    while True:
        message: Json = json.loads(socket.recv(SILENCE))
        if message["type"] == "error" and message["code"] not in {"stale_turn", "not_your_turn"}:
            raise Refused(message)
        if message["type"] != "snapshot":
            continue
        if message["status"] == "finished":
            return message
        if message["turn_id"] != answered and (request := answer(client, message)):
            socket.send(json.dumps({"id": secrets.token_hex(8), **request}))
            answered = message["turn_id"]


def answer(client: Client, table: Json) -> Json | None:
    """What to send in answer to a snapshot, if anything."""
    if table["outcome"]:
        return {"type": "next_hand", "deal_number": table["deal_number"]}
    if table["seat"] in table["view"]["turn"]:
        legal = client.call(f"tables/{table['id']}/legal/")
        if legal["actions"] and legal["turn_id"] == table["turn_id"]:  # otherwise a newer snapshot is on its way
            return {"type": "action", "turn_id": table["turn_id"], "action": choose(table["view"], legal["actions"])}
    return None


def find_match(client: Client, game: str) -> str:
    """Waits in the queue until other bot accounts fill a table."""
    while (search := client.call("match/", {"game": game}))["status"] != "matched":
        time.sleep(1)
    return str(search["table"])


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays for a rating, as the bot account whose token is DIZHU_TOKEN.")
    parser.add_argument("site", nargs="?", default="http://127.0.0.1:8000")
    parser.add_argument("--game", default="classic", help="classic or chuxiong")
    parser.add_argument("--tables", type=int, default=1, help="how many to play, of three hands each")
    parser.add_argument("--match", action="store_true", help="play other bot accounts, not the site's bots")
    parser.add_argument("--arena", action="store_true", help="answer the lines of `dizhu arena` instead")
    options = parser.parse_args()
    if options.arena:
        for question in map(json.loads, sys.stdin):
            print(json.dumps(choose(question["view"], question["legal"])), flush=True)
        return
    client = Client(options.site, os.environ.get("DIZHU_TOKEN") or sys.exit("Set DIZHU_TOKEN to your bot's token."))
    game = options.game
    for _table in range(options.tables):
        table_id = find_match(client, game) if options.match else client.call("ladder/", {"game": game})["id"]
        print(f"Playing at {client.site}/t/{table_id}/", flush=True)
        table = play(client, table_id)
        own = client.call(f"ladder/?game={game}")["own"]
        print(f"Scored {table['totals'][table['seat']]}. Rating: {own and own['rating']}", flush=True)


if __name__ == "__main__":
    try:
        main()
    except (Refused, ConnectionError, InvalidStatus) as error:
        sys.exit(str(error))
