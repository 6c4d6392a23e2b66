"""Scoring a finished table, and the daily's part in exporting, deleting and merging an account."""

from typing import Any

from django.db.models import F, Q
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import GuestMerge, MergeStep, account_erasing, account_exporting, guest_merging
from tables.models import Table
from tables.signals import ledger_written
from tournaments.daily.models import Try
from tournaments.daily.services import playing


@receiver(ledger_written)
def _store_score(table: Table, **_: Any) -> None:
    if table.is_solo and table.hands_played >= table.hand_count:
        playing.store_score(table)


@receiver(account_exporting)
def _export_tries(user: User, **_: Any) -> dict[str, Any]:
    tries = Try.objects.filter(user=user).order_by("pk")
    return {"daily": list(tries.values("table", "score", "scouted", date=F("day__date"), game=F("day__game")))}


@receiver(account_erasing)
def _erase_tries(user: User, **_: Any) -> None:
    Try.objects.filter(user=user).delete()


@receiver(guest_merging, sender=MergeStep.TOURNAMENTS)
def _keep_one_try_a_day(merge: GuestMerge, **_: Any) -> None:
    """Where both have a try, the account keeps its own, and the guest's stays behind with its table.

    If the guest has played deals that the account has yet to play, the account's try would be a second one.
    """
    tries = Try.objects.select_related("table")
    of_guest = {each.day_id: each for each in tries.filter(user=merge.guest)}
    twice = list(tries.filter(user=merge.account, day__in=of_guest))
    for own in twice:
        guests = of_guest[own.day_id]
        merge.kept_tables.add(guests.table_id)
        if own.score is None and guests.table.hands_played > own.table.hands_played:
            Try.objects.filter(pk=own.pk).update(scouted=True)
    merge.kept_rows[Try] = Q(day__in=[own.day_id for own in twice])
