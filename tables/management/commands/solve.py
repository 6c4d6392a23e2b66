"""`dizhu solve`: the winning moves of classic endgames with open cards."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from engine.catalog import endgames
from engine.errors import IllegalAction
from engine.record import decode_endgame
from tables.records.command import FileCommand
from tables.records.reading import BadRecord
from tables.wording import refusal_text


class Command(FileCommand[list[str]]):
    help = "Prints every move that wins a classic endgame with open cards, against the best play."
    file_help = "one endgame"

    def read(self, data: object) -> list[str]:
        try:
            return decode_endgame(data).solve()
        except IllegalAction as refusal:
            raise BadRecord(refusal.code, refusal_text(refusal)) from None

    def as_json(self, moves: list[str], options: Mapping[str, Any]) -> Mapping[str, object]:
        return {"moves": moves}

    def as_text(self, moves: list[str], options: Mapping[str, Any]) -> str:
        if not moves:
            return _("No move wins against the best play.")
        names = (pgettext("endgame", "pass") if move == str(endgames.PASS) else move for move in moves)
        return _("Winning moves: %(moves)s") % {"moves": " ".join(names)}
