"""`dizhu arena`: measures one bot against another. Each is one of our levels, or an outside program."""

import io
import json
import sys
from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any, Final

import msgspec
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import translation
from tqdm import tqdm

from engine import arena
from engine.catalog import GAMES
from engine.errors import IllegalAction
from engine.game import AnyGame, Rules
from engine.record import decode_options, decode_rules
from tables.records.command import RecordCommand
from tables.records.program import Program, ProgramFailed
from tables.wording import refusal_text

_LONGEST_TIMEOUT: Final = 86_400


class Command(BaseCommand):
    help = (
        "Plays two bots against each other, and prints their win rates and scores with 95% intervals. "
        "The challenger plays each deal from every seat, and the field fills the other seats. "
        "A bot is easy, normal or expert, or the quoted command of a program that answers as "
        "`dizhu suggest --json -` does."
    )
    requires_system_checks = []
    suppressed_base_arguments = RecordCommand.suppressed_base_arguments

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("challenger", help="the level or the command that takes one seat")
        parser.add_argument("field", help="the level or the command that takes the others")
        parser.add_argument("--game", choices=GAMES, default=next(iter(GAMES)), help="(default: %(default)s)")
        parser.add_argument("--preset", help="one of the game's presets, such as happy, wild or contest")
        parser.add_argument("--variant", help="the game's mode or number of players, such as speed or 4")
        parser.add_argument("--rules", default="{}", metavar="JSON", help="other options, as in a hand record")
        parser.add_argument("--deals", type=int, default=200, metavar="N", help="(default: %(default)s)")
        parser.add_argument("--seed", type=int, default=0, metavar="N", help="(default: %(default)s)")
        parser.add_argument(
            "--timeout", type=float, default=60, metavar="SECONDS", help="for a program's answer (default: %(default)s)"
        )
        parser.add_argument("--json", action="store_true", help="print the result as one line of JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        game, deals = GAMES[options["game"]], options["deals"]
        rules = _rules(game, options)
        names = options["challenger"], options["field"]
        if deals < 2:
            raise CommandError("An interval needs at least 2 deals.")
        if not 0 < options["timeout"] <= _LONGEST_TIMEOUT:
            raise CommandError(f"--timeout takes more than 0 seconds, and at most {_LONGEST_TIMEOUT}.")
        if isinstance(sys.stdout, io.TextIOWrapper):
            # Otherwise a locale without ± would crash at the end, and lose the result.
            sys.stdout.reconfigure(encoding="utf-8")
        try:
            with ExitStack() as programs:
                challenger, field = (
                    game.bots.get(name) or programs.enter_context(_start(name, game, rules, options)) for name in names
                )
                rounds = arena.rounds(game, rules, challenger, field, deals=deals, seed=options["seed"])
                played = list(tqdm(rounds, total=deals, unit="deal", leave=False, disable=None))
        except KeyboardInterrupt:
            sys.exit(130)
        except ProgramFailed as failure:
            if options["json"]:
                self.stdout.write(
                    _json({"ok": False, "code": failure.code, "message": str(failure), "record": failure.record})
                )
            raise CommandError(f"{failure}\nIt was asked about this record:\n{_json(failure.record)}") from None
        if (result := arena.result(played, rules.stake)) is None:
            raise CommandError("Too many of these deals were thrown in. Play more.")
        labels = (options[side] if options[side] in game.bots else side for side in ("challenger", "field"))
        self.stdout.write(_json(result) if options["json"] else _report(result, *labels))


def _start(command: str, game: AnyGame, rules: Rules, options: Mapping[str, Any]) -> Program:
    preset = game.presets[options["preset"] or next(iter(game.presets))]
    try:
        return Program(command, game, rules, decode_options(game, dict(preset.options)), seconds=options["timeout"])
    except (OSError, ValueError) as error:
        raise CommandError(
            f"This game has no level {command!r}. Choose from: {', '.join(game.bots)}. "
            f"It does not start as a program either: {error}"
        ) from None


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _rules(game: AnyGame, options: Mapping[str, Any]) -> Rules:
    try:
        chosen = json.loads(options["rules"])
    except ValueError:
        chosen = None
    if not isinstance(chosen, dict):
        raise CommandError("""--rules takes a JSON object, such as '{"stake": 2}'.""")
    if chosen.setdefault("game", game.name) != game.name:
        raise CommandError(f"--rules names another game than {game.name}. Choose the game with --game.")
    if options["preset"] is not None:
        chosen = {**_chosen(options["preset"], game.presets, "preset").rules, **chosen}
    if options["variant"] is not None:
        variants = {str(variant): variant for variant in game.variants}
        chosen[game.variant_option] = _chosen(options["variant"], variants, "variant")
    try:
        return decode_rules(chosen)[1]
    except IllegalAction as refusal:
        with translation.override("en"):
            raise CommandError(refusal_text(refusal)) from None


def _chosen(name: str, choices: Mapping[str, Any], kind: str) -> Any:
    if name not in choices:
        raise CommandError(f"This game has no {kind} {name!r}. Choose from: {', '.join(choices)}.")
    return choices[name]


def _report(result: arena.Result, challenger: str, field: str) -> str:
    lines = [f"{result.deals} deals from every seat, {result.hands} hands; 95% intervals"]
    width = max(len(challenger), len(field)) + 1
    for name, figures in ((challenger, result.challenger), (field, result.field)):
        wins, score = figures.win_rate, figures.score
        lines.append(
            f"{name:<{width}} wins {wins.mean:.1%} ± {wins.margin:.1%}"
            f" and scores {score.mean:+.2f} ± {score.margin:.2f} stakes a hand"
        )
    return "\n".join(lines)
