"""The operations on tables and hands. They are here because a tournament's log must record them too."""

from collections.abc import Callable
from typing import Final

from django.conf import settings
from django.db.models import Model
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts.common.admin import Operation
from accounts.models import User
from tables.live import settle
from tables.models import Hand, Table
from tables.models.ruling import Ruling, RulingKind
from tables.services import directing
from tournaments.models import Notice, RoundTable, Tournament
from tournaments.services import rulings
from tournaments.services.schedule import locked


def end_table(table_id: str, by: User, end: Callable[[str], object]) -> None:
    """Calls `end`. At a tournament's table, it also logs the first hand that the players lose by it."""
    place = RoundTable.objects.filter(table=table_id).select_related("round").first()
    if place is None:
        end(table_id)
        return
    with locked(place.round.tournament_id) as tournament, translation.override(settings.LANGUAGE_CODE):
        voided = Hand.objects.filter(table=table_id, voided=True)
        voided_before = list(voided.values_list("pk", flat=True))
        end(table_id)
        played = Table.objects.values_list("hands_played", flat=True).get(id=table_id)
        number = voided.exclude(pk__in=voided_before).values_list("number", flat=True).first() or played + 1
        if number <= tournament.hands_per_round:
            reason = str(_("The table was closed early, and plays no more hands."))
            tournament.notices.create(
                kind=Notice.Kind.HAND_VOIDED, by=by, table=place, hand_number=number, reason=reason
            )


def _close_table(table: Table, by: User, reason: str) -> None:
    end_table(table.id, by, settle.close_table)
    directing.announce([table.id], Ruling(RulingKind.CLOSED, reason))


def _void_hand(hand: Hand, by: User, reason: str) -> None:
    if tournament := Tournament.objects.filter(rounds__tables__table=hand.table_id).first():
        rulings.void_hand(
            tournament.id, by, table_id=hand.table_id, hand_number=hand.number, reason=reason, as_admin=True
        )
    else:
        settle.void_hand(hand.table_id, hand.number)
        directing.announce([hand.table_id], Ruling(RulingKind.HAND_VOIDED, reason, number=hand.number))


CLOSE_TABLE: Final = Operation(
    action="close_table",
    label=_("Close the table"),
    consequence=_("The table ends now, and its players see the reason. A hand in play is voided; earlier hands stand."),
    applies_to=lambda table: table.status != Table.Status.FINISHED,
    service=_close_table,
)
VOID_HAND: Final = Operation(
    action="void_hand",
    label=_("Void the hand"),
    consequence=_("A hand in play scores nothing; one that is over is refunded. Its players see the reason."),
    applies_to=lambda hand: hand.counts and not hand.voided,
    service=_void_hand,
)
OPERATIONS: Final[dict[type[Model], list[Operation]]] = {Table: [CLOSE_TABLE], Hand: [VOID_HAND]}
