"""Hand records, and the `dizhu` command in a process of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random

from engine.proof import prove
from engine.record import decode_rules, encode, write_record

DIZHU = [sys.executable, "-c", "from config.cli import main; main()"]
# A data folder that cannot be made, and a locale that knows no Chinese.
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if name not in {"DJANGO_SETTINGS_MODULE", "PYTHONUNBUFFERED"}
} | {
    "DIZHU_HOME": str(Path(__file__) / "home"),
    "LC_ALL": "C",
    "PYTHONIOENCODING": "ascii",
}


def played(game="classic", *, actions=None, seed=1, **options):
    """The record of a hand between bots, or of its first `actions`."""
    game, rules = decode_rules({"game": game, **options})
    deal = game.deal(rules, bytes([seed]) * 32, 0)
    state, moves = game.start(rules, deal), []
    while (turn := game.turn(state)) and len(moves) != actions:
        action = game.bots["normal"](game.view(state, turn[0]), Random(0))
        state = game.apply(state, turn[0], action)
        moves.append((turn[0], action))
    return write_record(rules, deal, moves)


def proved(game="classic", *, seed=1, **options):
    """`played`, with the proof of its deal, to which no seat added randomness."""
    record = played(game, seed=seed, **options)
    return record | {"proof": encode(prove(f"{seed:02x}" * 32, [None] * len(record["deal"]["hands"])))}


def one_per_line(*records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def run(*arguments, given=b""):
    """(exit status, the lines of the output, the lines of the errors)"""
    done = subprocess.run([*DIZHU, *arguments], input=given, capture_output=True, env=ENVIRONMENT, timeout=120)
    return done.returncode, done.stdout.decode().splitlines(), done.stderr.decode().splitlines()


def start(*arguments):
    pipe = subprocess.PIPE
    return subprocess.Popen([*DIZHU, *arguments], stdin=pipe, stdout=pipe, stderr=pipe, env=ENVIRONMENT)
