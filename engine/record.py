"""The hand record: one JSON object that holds the rules, the deal and every action."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Final

from engine.deal import Deal
from engine.decoding import decode_action, decode_deal, decode_proof, decode_rules, encode
from engine.game import Action, AnyGame, Rules
from engine.proof import check_proof
from engine.refusal import Malformed, Refusal

FORMAT: Final = 1


class RecordRefused(Exception):
    """`at` is the index of the first refused action, or None when the record, its rules or its deal are wrong."""

    def __init__(self, refusal: Refusal, at: int | None = None) -> None:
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
    proved: bool = False  # whether the record has a proof, which then holds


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
    except Refusal as refusal:
        raise RecordRefused(refusal) from None
    steps = tuple(_steps(game, opening, fields["actions"]))
    return Replay(game, rules, deal, steps, steps[-1].after if steps else opening, proved)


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
        except Refusal as refusal:
            raise RecordRefused(refusal, index) from None
        yield Step(seat, action, state, after)
        state = after
