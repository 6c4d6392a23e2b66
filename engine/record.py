"""The hand record: one JSON object with the rules, the deal and every action.

The `decode_` functions turn JSON values into the engine's types. They raise `Malformed`, with the field that is wrong.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Final

import msgspec

from engine import catalog
from engine.deal import Deal
from engine.errors import IllegalAction, Malformed
from engine.game import Action, AnyGame, Rules, TableOptions
from engine.proof import Proof, check_proof

_NAMED_FIELD = re.compile(r"field `([^`]{1,40})`")
_PATH = re.compile(r" - at `\$\[0\]\.?([^`.][^`]*)`$")  # inside the holder

FORMAT: Final = 1


class RecordRefused(Exception):
    """`at` is the index of the first refused action, or None when the record, its rules or its deal are wrong."""

    def __init__(self, refusal: IllegalAction, at: int | None = None) -> None:
        super().__init__(refusal.code)
        self.refusal = refusal
        self.at = at


@dataclass(frozen=True)
class Step:
    seat: int
    action: Action
    before: object
    after: object


@dataclass(frozen=True)
class Replay:
    game: AnyGame
    rules: Rules
    deal: Deal
    steps: tuple[Step, ...]
    state: object
    proved: bool = False  # whether the record has a proof, which has been checked


def write_record(rules: Rules, deal: Deal, moves: Sequence[tuple[int, Action]]) -> dict[str, Any]:
    """Every option is written out, so that a later change of a default cannot change the hand."""
    actions = [write_action(seat, action) for seat, action in moves]
    return {"format": FORMAT, "rules": encode(rules), "deal": encode(deal), "actions": actions}


def write_action(seat: int, action: Action) -> dict[str, Any]:
    return {"seat": seat, **encode(action)}


def replay(record: object) -> Replay:
    """Plays a record from its deal to its last action. Raises `RecordRefused`."""
    try:
        fields = _envelope(record)
        game, rules = decode_rules(fields.get("rules"))
        deal = decode_deal(game, fields.get("deal"))
        opening = game.start(rules, deal)
        if proved := fields.get("proof") is not None:
            check_proof(decode_proof(fields["proof"]), game, rules, deal)
    except IllegalAction as refusal:
        raise RecordRefused(refusal) from None
    steps = tuple(_steps(game, opening, fields["actions"]))
    return Replay(game, rules, deal, steps, steps[-1].after if steps else opening, proved)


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


def decode_endgame(data: object) -> catalog.endgames.WrittenEndgame:
    endgame: catalog.endgames.WrittenEndgame = _convert(data, catalog.endgames.WrittenEndgame, "bad_endgame", "hands")
    return endgame


def encode(value: object) -> Any:
    """Plain dicts and lists, exactly as they would come back from JSON."""
    return msgspec.json.decode(msgspec.json.encode(value))


def _convert(data: object, target: object, code: str, whole: str) -> Any:
    try:
        return msgspec.convert([data], _holder_of(target)).value
    except msgspec.ValidationError as error:
        steps = [match[1] for pattern in (_PATH, _NAMED_FIELD) if (match := pattern.search(str(error)))]
        raise Malformed(code, field=".".join(steps) or whole) from None
    except UnicodeError:  # JSON can contain half of a surrogate pair, which is not valid text
        raise Malformed(code, field=whole) from None


@cache
def _holder_of(target: Any) -> Any:
    """msgspec remembers how to read a struct, but would work a union out again for every move."""
    return msgspec.defstruct("Holder", [("value", target)], array_like=True)


def _envelope(record: object) -> dict[str, Any]:
    if not isinstance(record, dict):
        raise Malformed("not_a_record")
    if type(record.get("format")) is not int or record["format"] != FORMAT:
        raise Malformed("unknown_format")
    if not isinstance(record.get("actions"), list):
        raise Malformed("not_a_record")
    return record


def _steps(game: AnyGame, state: object, entries: list[Any]) -> Iterator[Step]:
    for index, entry in enumerate(entries):
        try:
            action = decode_action(game, entry)
            if type(seat := entry.get("seat")) is not int:
                raise Malformed("malformed_action", field="seat")
            after = game.apply(state, seat, action)
        except IllegalAction as refusal:
            raise RecordRefused(refusal, index) from None
        yield Step(seat, action, state, after)
        state = after
