"""An outside program as a player in `dizhu arena`. It is sent a record on each line, and answers with an action."""

import os
import shlex
import subprocess
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import IO, Any, Final, NoReturn, Self, cast

import msgspec
from django.utils import translation
from msgspec.structs import replace

from engine.deal import Deal
from engine.errors import IllegalAction
from engine.game import Action, AnyGame, Rules, TableOptions
from engine.record import decode_action, encode, write_record
from tables.wording import refusal_text

_LONGEST_ANSWER: Final = 10_000  # bytes
_LONGEST_QUOTE: Final = 200
_SECONDS_TO_EXIT: Final = 2


class ProgramFailed(Exception):
    """`record` is the hand that the program was asked about."""

    def __init__(self, code: str, message: str, record: dict[str, Any]) -> None:
        super().__init__(message)
        self.code, self.record = code, record


class Program:
    """One process for the whole match, as a context manager. Creating it raises `OSError` or `ValueError`."""

    _record: dict[str, Any]  # the latest that it was sent

    def __init__(self, command: str, game: AnyGame, rules: Rules, options: TableOptions, *, seconds: float) -> None:
        self._command, self._game, self._rules, self._options, self._seconds = command, game, rules, options, seconds
        words = command if os.name == "nt" else shlex.split(command) or [""]
        self._process = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._input, self._output = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        self._answer: Future[bytes] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._answer is None or self._answer.done():  # otherwise a thread may be stuck in the pipe
            with suppress(OSError):
                self._input.close()
            self._exit_status()
            self._output.close()
        self._process.kill()
        self._process.wait()

    def choose(self, deal: Deal, moves: Sequence[tuple[int, Action]], state: object, seat: int) -> Action:
        """Raises `ProgramFailed`. The line also has what the API would send, so that a program needs no rules."""
        game, view = self._game, self._game.view(state, seat)
        self._record = write_record(self._rules, deal, moves) | {"rules": _changed_options(game, self._rules)}
        shown = replace(game.for_screen(view, self._options), **game.history(state))
        line = self._ask({**self._record, "view": shown, "legal": game.list_legal(view)[0]})
        answer, quoted = self._parse(line), _quote(line)
        if answer.get("seat", seat) != seat:
            self._fail("wrong_seat", f"answered {quoted}, but the first seat to act is {seat}.")
        try:
            game.preview(view, action := decode_action(game, answer))
        except IllegalAction as refusal:
            with translation.override("en"):
                self._fail("illegal_action", f"answered {quoted}, which is illegal: {refusal_text(refusal)}")
        return action

    def _ask(self, question: dict[str, Any]) -> bytes:
        """The pipes are used from a thread, since that is the only way to time them out on every system."""
        answer = self._answer = Future[bytes]()

        def exchange() -> None:
            with suppress(OSError):  # it has exited, and its output ends too
                self._input.write(msgspec.json.encode(question) + b"\n")
                self._input.flush()
            answer.set_result(self._output.readline(_LONGEST_ANSWER))

        threading.Thread(target=exchange, daemon=True).start()
        try:
            line = answer.result(self._seconds)
        except TimeoutError:
            advice = "It must end each answer with a line break, and flush its output. --timeout gives it longer."
            self._fail("no_answer", f"did not answer within {self._seconds:g} s. {advice}")
        if not line:
            status = self._exit_status()
            ending = "closed its output" if status is None else f"exited with status {status}"
            self._fail("program_ended", f"{ending} before it answered. It must answer every line until its input ends.")
        return line

    def _parse(self, line: bytes) -> dict[str, Any]:
        try:
            answer = msgspec.json.decode(line.decode("utf-8-sig", "replace"), type=dict[str, Any])
        except (msgspec.DecodeError, RecursionError):
            advice = "Print anything else to standard error. `dizhu suggest` needs --json."
            self._fail("not_json", f"answered {_quote(line)}, which is not a JSON object. {advice}")
        if answer.get("ok") is False:
            self._fail("record_refused", f"refused the record: {_quote(line)}")
        return answer

    def _exit_status(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_EXIT)
        return self._process.returncode

    def _fail(self, code: str, what: str) -> NoReturn:
        raise ProgramFailed(code, f"The program {self._command!r} {what}", self._record) from None


def _changed_options(game: AnyGame, rules: Rules) -> dict[str, Any]:
    """An older `dizhu suggest` refuses an option that it does not know, even one at its default."""
    defaults = encode(game.rules_type())
    return {"game": game.name} | {name: value for name, value in encode(rules).items() if value != defaults[name]}


def _quote(line: bytes) -> str:
    text = line.decode(errors="replace").strip()
    return repr(text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…")
