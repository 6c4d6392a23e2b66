"""A guest's seats and hands, which name their player in JSON and in every process's cache too."""

from collections.abc import Collection
from contextlib import suppress
from typing import Final

from django.db.models import F, QuerySet

from accounts.models import User
from accounts.services.sockets import close_sockets
from tables.live import presence
from tables.live.change import change, mark_changed
from tables.live.table import Damaged
from tables.models import Hand, LedgerEntry, Seat, Table, Visitor
from tables.services import seating

# A table's JSON fields that hold users' ids.
_KEYED_BY_USER: Final = ("next_randomness", "removed")
_LISTS_OF_USERS: Final = ("rematch_visitors", "rematch_ready")


def shared_tables(guest: User, account: User) -> set[str]:
    """Those where each has a seat."""
    return set(guest.seats.filter(table__seats__user=account).values_list("table", flat=True))


def move_seats(guest: User, account: User, *, staying: Collection[str]) -> None:
    """Needs a transaction. The guest leaves the tables in `staying`, so that nobody is shown two seats' cards."""
    unfinished = list(seating.tables_of(guest).values_list("id", flat=True))
    moving = _tables_naming(guest).exclude(id__in=staying)
    moving.update(version=F("version") + 1)  # a move under way is judged again, and every cached copy is outdated
    _rewrite_hands(moving, str(guest.pk), str(account.pk))
    _rewrite_tables(moving, guest.pk, account.pk)
    Seat.objects.filter(user=guest).exclude(table__in=staying).update(user=account)
    _keep_withheld(guest, account)
    for table_id in unfinished:
        with suppress(Damaged):  # an admin will void it
            if table_id in staying:
                seating.leave(table_id, guest)
            else:
                presence.note(table_id, account.pk)
                change(table_id, mark_changed)  # the others see the new name


def _tables_naming(user: User) -> QuerySet[Table]:
    # A substitute takes the seat's row, so only the ledger knows of some tables.
    scored = LedgerEntry.objects.filter(user=user).values_list("hand__table")
    visited = Visitor.objects.filter(user=user).values_list("table")
    removed_from = Table.objects.filter(status=Table.Status.WAITING, removed__has_key=str(user.pk)).values_list("id")
    return Table.objects.filter(id__in=user.seats.order_by().values_list("table").union(scored, visited, removed_from))


def _rewrite_hands(tables: QuerySet[Table], old: str, new: str) -> None:
    hands = list(Hand.objects.filter(table__in=tables).only("players"))
    for hand in hands:
        hand.players = [{**player, "user": new} if player["user"] == old else player for player in hand.players]
    Hand.objects.bulk_update(hands, ["players"], batch_size=200)


def _rewrite_tables(tables: QuerySet[Table], old: int, new: int) -> None:
    for row in tables.values("id", *_KEYED_BY_USER, *_LISTS_OF_USERS):
        changes: dict[str, object] = {}
        for name in _KEYED_BY_USER:
            if str(old) in row[name]:
                changes[name] = {str(new) if key == str(old) else key: value for key, value in row[name].items()}
        for name in _LISTS_OF_USERS:
            if old in row[name]:
                changes[name] = [new if user_id == old else user_id for user_id in row[name]]
        if changes:
            Table.objects.filter(id=row["id"]).update(**changes)


def _keep_withheld(guest: User, account: User) -> None:
    """Cards that a slip does not show must not appear after one more log-in."""
    if guest.withheld_deals:
        account.refresh_from_db(fields=["withheld_deals"])
        account.withheld_deals = guest.withheld_deals | account.withheld_deals
        account.save(update_fields=["withheld_deals"])
        close_sockets(account)  # one of them may be watching such a table
