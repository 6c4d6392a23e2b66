"""What an organiser or an admin has decided about a table, as its players are told it."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Final

from django.utils.translation import gettext_lazy as _
from msgspec import Struct


class Kind(StrEnum):
    PAUSED = "paused"
    RESUMED = "resumed"
    TIME_ADDED = "time_added"
    SUBSTITUTED = "substituted"
    HAND_VOIDED = "hand_voided"
    SCORE_CORRECTED = "score_corrected"
    WITHDRAWN = "withdrawn"
    CLOSED = "closed"
    FIELD_SILENT = "field_silent"
    FIELD_BACK = "field_back"


_SENTENCES: Final = {
    Kind.PAUSED: _("Play was paused."),
    Kind.RESUMED: _("Play was resumed."),
    Kind.TIME_ADDED: _("The organiser added %(number)d s."),
    Kind.SUBSTITUTED: _("The organiser put %(name)s in another player’s seat."),
    Kind.HAND_VOIDED: _("Hand %(number)d was voided."),
    Kind.SCORE_CORRECTED: _("The organiser corrected the score of %(name)s by %(number)+d."),
    Kind.WITHDRAWN: _("The organiser withdrew %(name)s from the event."),
    Kind.CLOSED: _("The table was closed early."),
    Kind.FIELD_SILENT: _("Most players lost their connection, so play has paused until they are back."),
    Kind.FIELD_BACK: _("Most players are back, so play goes on."),
}


class Ruling(Struct, frozen=True):
    """It holds no name and no wording, so each reader gets their own language and today's names."""

    kind: Kind
    reason: str = ""
    number: int = 0  # seconds, points or a hand's number, by kind
    seat: int = 0  # for a kind that names a player
    id: int = 0  # given by `directing.announce`; it rises at each table

    def sentence(self, names: Sequence[str]) -> str:
        return _SENTENCES[self.kind] % {"number": self.number, "name": names[self.seat]}
