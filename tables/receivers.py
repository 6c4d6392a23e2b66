"""What follows a change to a table, and the tables' part in exporting, deleting and merging an account."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Final

import msgspec
from django.db.models import F, Q, QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils.translation import gettext

from accounts import signals
from accounts.common import json
from accounts.common.errors import Conflict
from accounts.models import User
from accounts.services.sockets import close_sockets
from accounts.signals import DeletionStep, GuestMerge, MergeStep
from tables import selectors
from tables.live import presence
from tables.live.change import change, mark_changed
from tables.live.table import Damaged, LiveTable
from tables.models import Hand, LedgerEntry, Seat, Table, Visitor
from tables.services import access, rooms, seating
from tables.signals import batch_stored, table_changed
from tables.sockets import calls, hub

# The JSON fields of a table that contain user ids. A merge must rewrite them.
_DICTS_BY_USER: Final = ("next_randomness", "removed")
_LISTS_OF_USERS: Final = ("rematch_visitors", "rematch_ready")


@receiver(table_changed)
def _notify_sockets(live: LiveTable, **_: Any) -> None:
    hub.notify(live)


@receiver(batch_stored)
def _notify_other_processes(tables: list[LiveTable], **_: Any) -> None:
    hub.notify_other_processes(tables)


@receiver(table_changed)
def _call_players(live: LiveTable, **_: Any) -> None:
    calls.call_players(live)


@receiver(table_changed)
def _store_rematch_ready(live: LiveTable, **_: Any) -> None:
    rooms.store_rematch_ready(live)


@receiver(post_save, sender=User)
def _show_new_profile(instance: User, created: bool, update_fields: frozenset[str] | None, **_: Any) -> None:
    if not created and (update_fields is None or update_fields & {"display_name", "chosen_avatar"}):
        seating.show_new_profile(instance)


@receiver(signals.account_handed_over)
def _withhold_deals(user: User, **_: Any) -> None:
    access.withhold_deals(user)


@receiver(signals.me_requested)
def _list_own_tables(user: User, **_: Any) -> dict[str, Any]:
    """The request also counts as being present on the site and at these tables."""
    presence.mark_on_site([user.pk])
    table_ids = selectors.unfinished_table_ids(user)
    for table_id in table_ids:
        presence.mark_seen(table_id, user.pk)
    return {"tables": table_ids}


@receiver(signals.bot_page_opened)
def _add_has_played(user: User, **_: Any) -> dict[str, Any]:
    return {"has_played": _has_played(user)}


@receiver(signals.account_becoming_bot)
def _require_never_played(user: User, **_: Any) -> None:
    if _has_played(user):
        raise Conflict("already_played", gettext("This account has played. Register a new one for your bot."))
    if selectors.tables_of(user).exists():  # the others at that table expect to play with a person
        raise Conflict("still_seated", gettext("Leave your table first."))


@receiver(signals.account_exporting)
def _export_hands(user: User, **_: Any) -> dict[str, Any]:
    ledger = LedgerEntry.objects.filter(user=user).order_by("pk")
    hand = {"table": F("hand__table"), "deal_number": F("hand__deal_number")}
    return {
        "hands": list(_encoded_hands(user)),
        "ledger": list(ledger.values("seat", "kind", "amount", "made_at", **hand).iterator()),
    }


@receiver(signals.account_leaving, sender=DeletionStep.TABLES)
def _leave_tables(user: User, **_: Any) -> None:
    for table_id in selectors.unfinished_table_ids(user):
        with suppress(Damaged):  # an admin will void that table
            seating.leave(table_id, user)
    # Any process may have cached a finished table with the user's name in it. A new version makes it reload the table.
    finished = Table.objects.filter(id__in=user.seats.values("table"), status=Table.Status.FINISHED)
    finished.update(version=F("version") + 1)


@receiver(signals.guest_merging, sender=MergeStep.TABLES)
def _move_seats(merge: GuestMerge, **_: Any) -> None:
    """Gives the guest's seats to the account. The guest leaves `kept_tables`, so that nobody sees two seats' cards."""
    guest, account, kept = merge.guest, merge.account, merge.kept_tables
    kept.update(guest.seats.filter(table__seats__user=account).values_list("table", flat=True))
    merge.kept_rows |= {Seat: Q(table__in=kept), LedgerEntry: Q(hand__table__in=kept)}
    unfinished = selectors.unfinished_table_ids(guest)
    moving = _tables_mentioning(guest).exclude(id__in=kept)
    moving.update(version=F("version") + 1)  # cached copies become stale, so a concurrent move is retried
    _replace_in_hands(moving, str(guest.pk), str(account.pk))
    _replace_in_tables(moving, guest.pk, account.pk)
    Seat.objects.filter(user=guest).exclude(table__in=kept).update(user=account)
    _copy_withheld_deals(guest, account)
    for table_id in unfinished:
        with suppress(Damaged):  # an admin will void that table
            if table_id in kept:
                seating.leave(table_id, guest)
            else:
                presence.mark_seen(table_id, account.pk)
                change(table_id, mark_changed)  # shows the new name to the others


def _has_played(user: User) -> bool:
    dealt_in = Seat.objects.filter(user=user, table__hands__isnull=False)
    return dealt_in.exists() or LedgerEntry.objects.filter(user=user).exists()


def _encoded_hands(user: User) -> Iterator[msgspec.Raw]:
    """The user's released hands, each already encoded as JSON. As objects, years of hands would use too much memory."""
    scored = LedgerEntry.objects.filter(user=user)
    scored_ids = set(scored.values_list("hand", flat=True))
    # A substitute takes over the seat's row, so some of the user's tables appear only in the ledger.
    at_own_tables = Q(table__in=user.seats.values("table")) | Q(table__in=scored.values("hand__table"))
    released = Hand.objects.filter(at_own_tables, released=True).order_by("pk").prefetch_related("moves")
    for hand in released.iterator(chunk_size=100):
        if hand.pk in scored_ids or any(player["user"] == str(user.pk) for player in hand.players):
            yield msgspec.Raw(json.encode({**hand.record(), "table": hand.table_id, "deal_number": hand.deal_number}))


def _tables_mentioning(user: User) -> QuerySet[Table]:
    """The tables where the user has a seat, has scored (before a substitute came), has visited, or was removed."""
    scored = LedgerEntry.objects.filter(user=user).values_list("hand__table")
    visited = Visitor.objects.filter(user=user).values_list("table")
    removed_from = Table.objects.filter(status=Table.Status.WAITING, removed__has_key=str(user.pk)).values_list("id")
    return Table.objects.filter(id__in=user.seats.order_by().values_list("table").union(scored, visited, removed_from))


def _replace_in_hands(tables: QuerySet[Table], old_id: str, new_id: str) -> None:
    hands = list(Hand.objects.filter(table__in=tables).only("players"))
    for hand in hands:
        hand.players = [{**player, "user": new_id} if player["user"] == old_id else player for player in hand.players]
    Hand.objects.bulk_update(hands, ["players"], batch_size=200)


def _replace_in_tables(tables: QuerySet[Table], old_id: int, new_id: int) -> None:
    for row in tables.values("id", *_DICTS_BY_USER, *_LISTS_OF_USERS):
        changes: dict[str, object] = {}
        for name in _DICTS_BY_USER:
            if str(old_id) in row[name]:
                changes[name] = {str(new_id) if key == str(old_id) else key: value for key, value in row[name].items()}
        for name in _LISTS_OF_USERS:
            if old_id in row[name]:
                changes[name] = [new_id if user_id == old_id else user_id for user_id in row[name]]
        if changes:
            Table.objects.filter(id=row["id"]).update(**changes)


def _copy_withheld_deals(guest: User, account: User) -> None:
    """Cards that are hidden from a slip's account must stay hidden after it is merged into another account."""
    if guest.withheld_deals:
        account.refresh_from_db(fields=["withheld_deals"])
        account.withheld_deals = guest.withheld_deals | account.withheld_deals
        account.save(update_fields=["withheld_deals"])
        close_sockets(account)  # one of its sockets may already be watching such a table
