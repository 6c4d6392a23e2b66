"""`dizhu arena`: measures one level of bot against another."""

import io
import json
import sys
from collections.abc import Mapping
from typing import Any

import msgspec
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import translation
from tqdm import tqdm

from engine import arena
from engine.catalog import GAMES
from engine.errors import IllegalAction
from engine.game import AnyGame, Rules
from engine.record import decode_rules
from tables.records.command import RecordCommand
from tables.wording import refusal_text


class Command(BaseCommand):
    help = (
        "Plays two levels of bot against each other, and prints their win rates and scores with 95% intervals. "
        "The challenger plays each deal from every seat, and the field fills the other seats."
    )
    requires_system_checks = []
    suppressed_base_arguments = RecordCommand.suppressed_base_arguments

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("challenger", help="the level that takes one seat: easy, normal or expert")
        parser.add_argument("field", help="the level that takes the others")
        parser.add_argument("--game", choices=GAMES, default=next(iter(GAMES)), help="(default: %(default)s)")
        parser.add_argument("--preset", help="one of the game's presets, such as happy, wild or contest")
        parser.add_argument("--variant", help="the game's mode or number of players, such as speed or 4")
        parser.add_argument("--rules", default="{}", metavar="JSON", help="other options, as in a hand record")
        parser.add_argument("--deals", type=int, default=200, metavar="N", help="(default: %(default)s)")
        parser.add_argument("--seed", type=int, default=0, metavar="N", help="(default: %(default)s)")
        parser.add_argument("--json", action="store_true", help="print the result as one line of JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        game, deals = GAMES[options["game"]], options["deals"]
        rules = _rules(game, options)
        levels = options["challenger"], options["field"]
        challenger, field = (_chosen(level, game.bots, "level") for level in levels)
        if deals < 2:
            raise CommandError("An interval needs at least 2 deals.")
        rounds = arena.rounds(game, rules, challenger, field, deals=deals, seed=options["seed"])
        try:
            played = list(tqdm(rounds, total=deals, unit="deal", leave=False, disable=None))
        except KeyboardInterrupt:
            sys.exit(130)
        if (result := arena.result(played, rules.stake)) is None:
            raise CommandError("Too many of these deals were thrown in. Play more.")
        if isinstance(sys.stdout, io.TextIOWrapper):
            # Otherwise a locale without ± would crash here, and lose the result.
            sys.stdout.reconfigure(encoding="utf-8")
        self.stdout.write(msgspec.json.encode(result).decode() if options["json"] else _report(result, *levels))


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
    for level, figures in ((challenger, result.challenger), (field, result.field)):
        wins, score = figures.win_rate, figures.score
        lines.append(
            f"{level:<7} wins {wins.mean:.1%} ± {wins.margin:.1%}"
            f" and scores {score.mean:+.2f} ± {score.margin:.2f} stakes a hand"
        )
    return "\n".join(lines)
