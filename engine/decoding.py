"""From JSON values to the engine's types. Whatever does not fit is `Malformed`, naming the field."""

import re
from typing import Any

import msgspec

from engine import catalog
from engine.deal import Deal
from engine.game import Action, AnyGame, Rules, TableOptions
from engine.proof import Proof
from engine.refusal import Malformed

_NAMED_FIELD = re.compile(r"field `([^`]{1,40})`")
_PATH = re.compile(r" - at `\$\.?([^`]*)`$")


def decode_rules(data: object) -> tuple[AnyGame, Rules]:
    """The game that `data` names, and its rules with the missing options at their defaults."""
    game = catalog.game_named(data.get("game") if isinstance(data, dict) else None)
    return game, _convert(data, game.rules_type, "bad_option", "rules")


def decode_options(game: AnyGame, data: object) -> TableOptions:
    options: TableOptions = _convert(data, game.options_type, "bad_option", "options")
    return options


def decode_deal(game: AnyGame, data: object) -> Deal:
    deal: Deal = _convert(data, game.deal_type, "bad_deal", "deal")
    return deal


def decode_proof(data: object) -> Proof:
    proof: Proof = _convert(data, Proof, "bad_proof", "proof")
    return proof


def decode_action(game: AnyGame, data: object) -> Action:
    action: Action = _convert(data, game.action_type, "malformed_action", "action")
    return action


def encode(value: object) -> Any:
    """Plain dicts and lists, exactly as they would come back from JSON."""
    return msgspec.json.decode(msgspec.json.encode(value))


def _convert(data: object, target: object, code: str, whole: str) -> Any:
    try:
        return msgspec.convert(data, target)
    except msgspec.ValidationError as error:
        steps = [match[1] for pattern in (_PATH, _NAMED_FIELD) if (match := pattern.search(str(error)))]
        raise Malformed(code, field=".".join(steps) or whole) from None
    except UnicodeError:  # JSON can spell half of a surrogate pair, which is not text
        raise Malformed(code, field=whole) from None
