"""The rulings that are shown to a table's players. They are stored as JSON in `Table.rulings`."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Final

from django.utils.translation import gettext_lazy
from msgspec import Struct


class RulingKind(StrEnum):
    """What a `Ruling` decided. A tournament's tables show the notices whose kind has one of these values."""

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
    TIME_UP = "time_up"


_SENTENCES: Final = {
    RulingKind.PAUSED: gettext_lazy("Play was paused."),
    RulingKind.RESUMED: gettext_lazy("Play was resumed."),
    RulingKind.TIME_ADDED: gettext_lazy("The organiser added %(number)d s."),
    RulingKind.SUBSTITUTED: gettext_lazy("The organiser put %(name)s in another player’s seat."),
    RulingKind.HAND_VOIDED: gettext_lazy("Hand %(number)d was voided."),
    RulingKind.SCORE_CORRECTED: gettext_lazy("The organiser corrected the score of %(name)s by %(number)+d."),
    RulingKind.WITHDRAWN: gettext_lazy("The organiser withdrew %(name)s from the event."),
    RulingKind.CLOSED: gettext_lazy("The table was closed early."),
    RulingKind.FIELD_SILENT: gettext_lazy(
        "Most players lost their connection, so play has paused until they are back."
    ),
    RulingKind.FIELD_BACK: gettext_lazy("Most players are back, so play goes on."),
    RulingKind.TIME_UP: gettext_lazy("The round’s time is up. No more hands will be dealt."),
}


class Ruling(Struct, frozen=True):
    """What an organiser or an admin decided about a table.

    It stores no name and no sentence, so that each reader sees their own language and the players' current names.
    """

    kind: RulingKind
    reason: str = ""
    number: int = 0  # seconds, points or a hand's number, by kind
    seat: int = 0  # for a kind that names a player
    id: int = 0  # set by `directing.announce`; a later ruling at the same table has a higher id

    def sentence(self, names: Sequence[str]) -> str:
        return _SENTENCES[self.kind] % {"number": self.number, "name": names[self.seat]}
