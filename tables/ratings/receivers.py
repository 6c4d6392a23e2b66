"""Queues each settled hand for rating, and does the ratings' part in exporting, deleting and merging an account."""

from itertools import islice
from typing import Any, Final

from django.db.models import Q
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import GuestMerge, MergeStep, account_erasing, account_exporting, guest_merging
from tables.models import Hand, Table
from tables.ratings import selectors
from tables.ratings.api.serializers import (
    GameSummarySerializer,
    HandRatedMessage,
    HistoryLineSerializer,
    show_table_ratings,
)
from tables.ratings.models import Posting, Result, Standing
from tables.ratings.services import results, writing
from tables.ratings.services.ratings import hand_rated
from tables.signals import ledger_written
from tables.sockets import calls

_CHUNK: Final = 500  # results that an export reads at a time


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
    """The user's results stay, like the ledger, because other people's ratings are rebuilt from them."""
    Standing.objects.filter(user=user).delete()


@receiver(ledger_written)
def _post_hand(table: Table, hand: Hand, **_: Any) -> None:
    # A lesson's cards are chosen, and the daily's may be known, so their results say nothing about the player.
    if not (table.guided or table.is_solo):
        results.post(hand, at_rated_table=table.rated)


@receiver(hand_rated)
def _show_changes(table_id: str, deal_number: int, ratings: list[selectors.SeatRating], **_: Any) -> None:
    """The pages are told, because thousands of them asking after every hand would slow the tables."""
    players = show_table_ratings(deal_number, ratings)["players"]
    news = HandRatedMessage(type="hand_rated", table=table_id, deal_number=deal_number, players=players)
    calls.tell([each.user_id for each in ratings], news, calls.Audience.TABLE_PAGE)


@receiver(guest_merging, sender=MergeStep.RESULTS)
def _move_results(merge: GuestMerge, **_: Any) -> None:
    """Subtracts the guest's results from the guest's statistics, and adds them to the account's."""
    guest, account = merge.guest, merge.account
    at_kept_tables = Q(counted__hand__table__in=merge.kept_tables)
    merge.kept_rows |= {Result: at_kept_tables, Standing: Q(pk__isnull=False)}
    with writing.locked_cursor():
        moving = Result.objects.filter(user=guest).exclude(at_kept_tables)
        counted = list(moving.filter(counted__voided=False))
        results.adjust_totals(added=(), removed=counted)
        for result in counted:
            result.user_id = account.pk
        results.adjust_totals(added=counted, removed=())
        moving.update(user=account)
        Standing.objects.filter(user=guest, tallies={}).delete()
        # A worker may have read these hands as the guest's already. Queueing them again makes it start over.
        for posting in list(Posting.objects.filter(hand__in=guest.entries.values("hand")).order_by("pk")):
            posting.delete()
            posting.save()
