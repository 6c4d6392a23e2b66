"""The base class of commands that read hand records, and a hand's description as text."""

import io
import json
import os
import sys
from collections.abc import Iterator, Mapping
from typing import Any, Generic, NoReturn, TypeVar

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from engine.game import Action, AnyGame, Outcome
from engine.record import RecordRefused, Replay, encode, replay
from tables import wording
from tables.records.reading import BadRecord, Entry, read_entries
from tables.wording import refusal_text
from tables.wording.hands import action_text_after

_INDENT = "    "

_T = TypeVar("_T")


class FileCommand(BaseCommand, Generic[_T]):
    """Prints an answer for each record of a file. After a bad record it goes on, and exits with status 1."""

    file_help: str
    requires_system_checks = []
    suppressed_base_arguments = {
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def read(self, data: object) -> _T:
        """What one record's JSON means. This, `as_json` and `as_text` may raise `BadRecord`."""
        raise NotImplementedError

    def as_json(self, record: _T, options: Mapping[str, Any], /) -> Mapping[str, object]:
        raise NotImplementedError

    def as_text(self, record: _T, options: Mapping[str, Any], /) -> str:
        raise NotImplementedError

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help=f"{self.file_help}, or one per line; - is standard input")
        parser.add_argument("--json", action="store_true", help="print one line of JSON for each record")
        parser.add_argument(
            "--language",
            choices=[code for code, _name in settings.LANGUAGES],
            default=settings.LANGUAGE_CODE,
            help="the language of the output (default: %(default)s)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
        try:
            with translation.override(options["language"]):
                answered = {self._answer(entry, options) for entry in self._entries(options["file"])}
                if not answered:
                    self._fail(_("The input is empty: it holds no hand record."))
        except BrokenPipeError:
            # Python flushes stdout again when it exits, and would print an error about the closed pipe.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
        except KeyboardInterrupt:
            sys.exit(130)
        if not all(answered):
            sys.exit(1)

    def _entries(self, name: str) -> Iterator[Entry]:
        try:
            with open(0 if name == "-" else name, "rb", closefd=name != "-") as stream:
                yield from read_entries(stream)
        except FileNotFoundError:
            self._fail(_("There is no file %(name)r.") % {"name": name})
        except OSError as error:
            self._fail(_("Cannot read %(name)r: %(reason)s.") % {"name": name, "reason": error.strerror})

    def _answer(self, entry: Entry, options: Mapping[str, Any]) -> bool:
        try:
            record = self.read(entry.parse())
            self.stdout.write(
                _json_line(self.as_json(record, options)) if options["json"] else self.as_text(record, options)
            )
        except BadRecord as problem:
            if options["json"]:
                refusal = {"ok": False, "at": problem.at, "code": problem.code, "message": str(problem)}
                self.stdout.write(_json_line(refusal))
            else:
                self.stderr.write(_error_with_line(problem, entry))
            return False
        return True

    def _fail(self, reason: str) -> NoReturn:
        self.stderr.write(reason)
        sys.exit(1)


class RecordCommand(FileCommand[Replay]):
    file_help = "one hand record"

    def read(self, data: object) -> Replay:
        try:
            return replay(data)
        except RecordRefused as refused:
            raise BadRecord(refused.refusal.code, refusal_text(refused.refusal), refused.at) from None


def narrate(hand: Replay) -> Iterator[str]:
    """Describes a hand line by line. It shows every card."""
    game, rules = hand.game, encode(hand.rules)
    yield wording.table_title(rules)
    yield from (_INDENT + _labelled(label, value) for label, value in wording.describe_rules(rules))

    yield pgettext("account", "The deal")
    yield from _hands(hand, hand.steps[0].before if hand.steps else hand.state)
    yield _INDENT + _labelled(pgettext("account", "Kitty"), wording.cards_text(hand.deal.kitty))
    if hand.proved:
        yield _INDENT + _("The deal follows from the record’s proof.")

    if hand.steps:
        yield pgettext("account", "The play")
    for step in hand.steps:
        yield _INDENT + move_text(game, step.before, step.seat, step.action)
        yield from (_INDENT * 2 + wording.remark_text(remark, ()) for remark in game.remarks(step.before, step.after))

    if outcome := game.outcome(hand.state):
        yield from _result(outcome)
    else:
        yield _("Unfinished. To act: %(seats)s") % {"seats": ", ".join(map(wording.seat_name, game.turn(hand.state)))}
        yield from _hands(hand, hand.state)


def move_text(game: AnyGame, before: object, seat: int, action: Action) -> str:
    return f"{wording.seat_name(seat)} {action_text_after(game, before, action)}"


def _json_line(answer: Mapping[str, object]) -> str:
    return json.dumps(answer, ensure_ascii=False)


def _error_with_line(problem: BadRecord, entry: Entry) -> str:
    facts = {"line": entry.line, "at": problem.at, "reason": problem}
    if problem.at is None:
        return _("Record at line %(line)d: %(reason)s") % facts
    return _("Record at line %(line)d, actions[%(at)d]: %(reason)s") % facts


def _hands(hand: Replay, state: object) -> Iterator[str]:
    for seat in range(hand.game.seats(hand.rules)):
        yield _INDENT + _labelled(wording.seat_name(seat), wording.cards_text(hand.game.view(state, seat).hand))


def _result(outcome: Outcome) -> Iterator[str]:
    yield wording.remark_text(outcome.headline, ())
    yield from (_INDENT + wording.remark_text(item, ()) for item in outcome.items)
    yield pgettext("account", "Scores")
    for seat, score in enumerate(outcome.scores):
        yield _INDENT + _labelled(wording.seat_name(seat), f"{score:+}" if score else "0")


def _labelled(label: str, value: str) -> str:
    return pgettext("account", "%(label)s: %(value)s") % {"label": label, "value": value}
