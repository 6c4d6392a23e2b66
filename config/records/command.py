"""A command that answers every record of a file, and goes on after one that it must refuse."""

import io
import json
import os
import sys
from collections.abc import Iterator, Mapping
from typing import Any, NoReturn

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser
from django.utils import translation
from django.utils.translation import gettext as _

from config.records.reading import Entry, Unanswerable, read_entries
from engine.record import RecordRefused, Replay, replay
from tables.wording import refusal_text


class RecordCommand(BaseCommand):
    requires_system_checks = []
    suppressed_base_arguments = {
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def as_json(self, hand: Replay, options: Mapping[str, Any]) -> Mapping[str, object]:
        """May raise `Unanswerable`, as may `as_text`."""
        raise NotImplementedError

    def as_text(self, hand: Replay, options: Mapping[str, Any]) -> str:
        raise NotImplementedError

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="one hand record, or one per line; - is standard input")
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
            # Python flushes once more on its way out, and would report the closed pipe.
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
            hand = _replayed(entry)
            self.stdout.write(_line_of(self.as_json(hand, options)) if options["json"] else self.as_text(hand, options))
        except Unanswerable as problem:
            if options["json"]:
                refusal = {"ok": False, "at": problem.at, "code": problem.code, "message": str(problem)}
                self.stdout.write(_line_of(refusal))
            else:
                self.stderr.write(_placed(problem, entry))
            return False
        return True

    def _fail(self, reason: str) -> NoReturn:
        self.stderr.write(reason)
        sys.exit(1)


def _replayed(entry: Entry) -> Replay:
    try:
        return replay(entry.parse())
    except RecordRefused as refused:
        raise Unanswerable(refused.refusal.code, refusal_text(refused.refusal), refused.at) from None


def _line_of(answer: Mapping[str, object]) -> str:
    return json.dumps(answer, ensure_ascii=False)


def _placed(problem: Unanswerable, entry: Entry) -> str:
    facts = {"line": entry.line, "at": problem.at, "reason": problem}
    if problem.at is None:
        return _("Record at line %(line)d: %(reason)s") % facts
    return _("Record at line %(line)d, actions[%(at)d]: %(reason)s") % facts
