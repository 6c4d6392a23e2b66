"""What an admin may do to games. At a tournament's table, a void also goes into the log that its players see."""

from collections.abc import Callable
from typing import Final

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from config.admin.operations import Operation
from tables.live import settle
from tables.models import Hand, Table
from tables.services import directing
from tables.snapshot import Kind, Ruling
from tournaments.models import Notice, RoundTable, Tournament
from tournaments.services import rulings
from tournaments.services.schedule import locked


def tournament_at(table_id: str) -> Tournament | None:
    return Tournament.objects.filter(rounds__tables__table=table_id).first()


def end_table(table_id: str, by: User, end: Callable[[str], object]) -> None:
    """Calls `end`. A tournament's log then names the first hand that this has cost its players."""
    place = RoundTable.objects.filter(table=table_id).select_related("round").first()
    if place is None:
        end(table_id)
        return
    with locked(place.round.tournament_id) as event, translation.override(settings.LANGUAGE_CODE):
        voided = Hand.objects.filter(table=table_id, voided=True)
        before = list(voided.values_list("pk", flat=True))
        end(table_id)
        played = Table.objects.values_list("hands_played", flat=True).get(id=table_id)
        number = voided.exclude(pk__in=before).values_list("number", flat=True).first() or played + 1
        if number <= event.hands_per_round:
            reason = str(_("The table was closed early, and plays no more hands."))
            event.notices.create(kind=Notice.Kind.HAND_VOIDED, by=by, table=place, hand_number=number, reason=reason)


def _void(hand: Hand, by: User, reason: str) -> None:
    if event := tournament_at(hand.table_id):
        rulings.void_hand(event.id, by, table_id=hand.table_id, hand_number=hand.number, reason=reason, as_admin=True)
    else:
        settle.void_hand(hand.table_id, hand.number)
        directing.announce([hand.table_id], Ruling(Kind.HAND_VOIDED, reason, number=hand.number))


def _close(table: Table, by: User, reason: str) -> None:
    end_table(table.id, by, settle.close_table)
    directing.announce([table.id], Ruling(Kind.CLOSED, reason))


def _cancel(event: Tournament, by: User, reason: str) -> None:
    rulings.cancel(event.id, by, reason=reason, end_series=event.status == Tournament.Status.SCHEDULED, as_admin=True)


VOID_HAND: Final = Operation(
    action="void_hand",
    label=_("Void the hand"),
    consequence=_("A hand in play scores nothing; one that is over is refunded. Its players see the reason."),
    applies_to=lambda hand: hand.counts and not hand.voided,
    service=_void,
)
CLOSE_TABLE: Final = Operation(
    action="close_table",
    label=_("Close the table"),
    consequence=_("The table ends now, and its players see the reason. A hand in play is voided; earlier hands stand."),
    applies_to=lambda table: table.status != Table.Status.FINISHED,
    service=_close,
)
CANCEL_TOURNAMENT: Final = Operation(
    action="cancel_tournament",
    label=_("Cancel the tournament"),
    consequence=_("Its tables close and its players see the reason. A weekly one that has not started ends for good."),
    applies_to=lambda event: not event.is_over,
    service=_cancel,
)
OPERATIONS: Final = (VOID_HAND, CLOSE_TABLE, CANCEL_TOURNAMENT)
