from collections.abc import Sequence
from itertools import product

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet, prefetch_related_objects
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.safestring import mark_safe
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from config.admin import play
from config.admin.columns import BatchColumn, Column, link, list_of
from config.admin.listing import as_id, choice
from config.admin.records import Link, Records
from engine.errors import IllegalAction
from tables.models import Hand, Seat, Table
from tables.snapshot import name_of
from tables.wording import table_title

_STATUSES = {
    "waiting": pgettext_lazy("table", "Waiting"),
    "playing": pgettext_lazy("table", "Playing"),
    "finished": pgettext_lazy("table", "Finished"),
}
_VISIBILITIES = {
    "public": pgettext_lazy("table", "Public"),
    "unlisted": pgettext_lazy("table", "By link"),
    "club": pgettext_lazy("table", "Club members"),
}


def game_of(row: Table | Hand) -> str | None:
    """None for rules that are damaged: such a row must still be listed, to be closed or voided."""
    try:
        return table_title(row.rules)
    except (IllegalAction, TypeError, ValueError):
        return None


def players_at(tables: Sequence[Table]) -> list[str]:
    """A table has no name, so it goes by its players."""
    prefetch_related_objects(tables, Prefetch("seats", Seat.objects.select_related("user")))
    names = (" / ".join(name_of(seat) for seat in table.seats.all() if not seat.is_empty) for table in tables)
    return [name or str(_("An empty table")) for name in names]


def _seated(table: Table) -> str:
    taken = [seat for seat in table.seats.select_related("user") if not seat.is_empty]
    names = [link(User, seat.user_id, name_of(seat)) if seat.user_id else name_of(seat) for seat in taken]
    return format_html_join(mark_safe("<br>"), "{}", ((name,) for name in names))


@admin.register(Table)
class _Tables(Records):
    singular, plural = _("Table"), _("Tables")
    search_help_text = _("Room code or table id")
    list_filter = (
        choice("status", _("Status"), {key: (name, Q(status=key)) for key, name in _STATUSES.items()}),
        choice("visibility", _("Open to"), {key: (name, Q(visibility=key)) for key, name in _VISIBILITIES.items()}),
    )
    scopes = {"user": lambda user_id: Q(seats__user=as_id(user_id)), "club": lambda club_id: Q(club=club_id)}
    newest_by = ("created_at", "pk")
    index_ranges = tuple(Q(status=a, visibility=b) for a, b in product(Table.Status, Table.Visibility))
    columns = (
        BatchColumn(_("Table"), players_at),
        Column(_("Game"), game_of),
        Column(_("Status"), lambda table: _STATUSES[table.status]),
        Column(_("Hands played"), lambda table: f"{table.hands_played} / {table.hand_count}"),
        Column(_("Created"), lambda table: table.created_at),
    )
    details = (
        Column(_("At the table"), _seated),
        Column(_("Table id"), lambda table: table.id),
        Column(_("Room code"), lambda table: table.code),
        Column(_("Open to"), lambda table: _VISIBILITIES[table.visibility]),
        Column(_("Club"), lambda table: table.club),
        Column(_("Tournament"), lambda table: play.tournament_at(table.id)),
        Column(_("Rated"), lambda table: table.rated),
        Column(_("Paused"), lambda table: table.paused),
        Column(_("Ended"), lambda table: table.finished_at),
    )
    operations = (play.CLOSE_TABLE,)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return Table.objects.defer("next_seed", "next_randomness", "script")

    def matching(self, text: str) -> Q:
        # The last condition is that of the index on codes.
        return Q(code=text) & ~Q(code="") if text.isdecimal() else Q(pk=text)

    def links(self, row: Table) -> list[Link]:
        hands = (pgettext_lazy("admin section", "Hands"), list_of(Hand, table=row.id))
        return [hands, (_("Open on the site"), row.get_absolute_url())]
