from itertools import islice
from typing import Any, Final

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_erasing, account_exporting
from tables.models import Hand, Table
from tables.ratings import selectors, tasks
from tables.ratings.api.serializers import GameSummarySerializer, HistoryLineSerializer
from tables.ratings.models import Standing
from tables.ratings.services import results
from tables.signals import ledger_written, swept

_CHUNK: Final = 500


@receiver(swept)
def _look_for_postings(**_: Any) -> None:
    tasks.queue_if_owed()


@receiver(account_exporting)
def _export_ratings(user: User, **_: Any) -> dict[str, Any]:
    rows, lines = selectors.results_of(user).iterator(), []
    while chunk := list(islice(rows, _CHUNK)):
        lines += selectors.history_lines(chunk, user)
    return {
        "ratings": GameSummarySerializer(selectors.summaries(user).values(), many=True).data,
        "history": HistoryLineSerializer(lines, many=True).data,
    }


@receiver(account_erasing)
def _erase_standings(user: User, **_: Any) -> None:
    """Their results stay, as the ledger does: other people's ratings are rebuilt from them."""
    Standing.objects.filter(user=user).delete()


@receiver(ledger_written)
def _post_hand(table: Table, hand: Hand, **_: Any) -> None:
    if not table.guided:  # a lesson's cards are chosen, so its result says nothing about the player
        results.post(hand, at_rated_table=table.rated)
