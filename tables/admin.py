"""Tables, hands and the ledger in the admin. These pages never load a deal, a move or a seed.

Closing a table and voiding a hand also concern tournaments, so those operations are in `config.admin.operations`.
"""

from collections.abc import Sequence
from typing import Any, Final

from django.contrib import admin
from django.db.models import Exists, Func, Model, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import mark_safe
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts import names
from accounts.clubs.models import Club
from accounts.common.admin import ConditionFilter, Link, ReadOnlyAdmin, admin_link, admin_url, as_id, parent_filter
from accounts.models import User
from engine.errors import IllegalAction
from tables.models import Hand, LedgerEntry, Seat, Table
from tables.selectors import players_of
from tables.snapshot import name_of
from tables.wording import table_title

_RECENT_ROWS: Final = 20_000


@admin.display(description=_("Game"))
def game(row: Table | Hand) -> str:
    """Is empty if the rules are damaged. Such a row must still be listed, so that it can be closed or voided."""
    try:
        return table_title(row.rules)
    except (IllegalAction, TypeError, ValueError):
        return ""


class TableStatusFilter(ConditionFilter):
    title, parameter_name = _("Status"), "status"
    conditions = {
        "waiting": (Table.Status.WAITING.label, Q(status=Table.Status.WAITING)),
        "playing": (Table.Status.PLAYING.label, Q(status=Table.Status.PLAYING)),
        # Nearly every table is finished. With `status=`, SQLite would use the lobby's index and then sort them all.
        "finished": (Table.Status.FINISHED.label, ~Q(status__in=[Table.Status.WAITING, Table.Status.PLAYING])),
    }


@admin.register(Table)
class TableAdmin(ReadOnlyAdmin[Table]):
    list_display = ("title_of", game, "status", "progress", "created_at")
    detail_fields = ("seated", "id", "code", "visibility", "club", "rated", "paused", "finished_at")
    list_filter = (
        parent_filter(User, lambda user: Q(seats__user=user)),
        parent_filter(Club, lambda club: Q(club=club)),
        TableStatusFilter,
        "visibility",
    )
    ordering = ("-created_at",)
    search_help_text = _("Room code or table id")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        seats = Prefetch("seats", Seat.objects.select_related("user"))
        return super().get_queryset(request).defer("next_seed", "next_randomness", "script").prefetch_related(seats)

    def search_condition(self, text: str) -> Q:
        # The index on codes is partial, and is used only if the query repeats its condition.
        return Q(code=text) & ~Q(code="") if text.isdecimal() else Q(pk=text)

    def links(self, table: Table) -> list[Link]:
        return [*super().links(table), (_("Open on the site"), table.get_absolute_url())]

    @admin.display(description=_("Table"))
    def title_of(self, table: Table) -> str:
        """A table has no name of its own, so its players' names stand for it."""
        return " / ".join(name_of(seat) for seat in _taken_seats(table)) or str(_("An empty table"))

    @admin.display(description=_("Hands played"))
    def progress(self, table: Table) -> str:
        return f"{table.hands_played} / {table.hand_count}"

    @admin.display(description=_("At the table"))
    def seated(self, table: Table) -> str:
        seats = _taken_seats(table)
        links = [admin_link(User, seat.user_id, name_of(seat)) if seat.user_id else name_of(seat) for seat in seats]
        return format_html_join(mark_safe("<br>"), "{}", ([link] for link in links))


def _taken_seats(table: Table) -> list[Seat]:
    return [seat for seat in table.seats.all() if not seat.is_empty]


def _recent(model: type[Model]) -> Q:
    """Limits a filter to the newest rows. A rare condition without an index would read the whole table."""
    last_id = Subquery(model._default_manager.values(last=Func("pk", function="MAX")))
    return Q(pk__gt=last_id - _RECENT_ROWS)


class HandStateFilter(ConditionFilter):
    title, parameter_name = _("Status"), "state"
    conditions = {
        "playing": (
            pgettext_lazy("hand", "In play"),
            Q(table__in=Table.objects.filter(status=Table.Status.PLAYING), ended_at=None),
        ),
        "over": (pgettext_lazy("hand", "Over"), Q(released=True)),
        "held": (
            pgettext_lazy("hand", "Held until all tables have played it"),
            Q(released=False, ended_at__isnull=False) & _recent(Hand),
        ),
        "voided": (_("Voided lately"), Q(voided=True) & _recent(Hand)),
    }


@admin.register(Hand)
class HandAdmin(ReadOnlyAdmin[Hand]):
    list_display = ("title_of", "hand_id", game, "state", "released_scores", "dealt_at")
    detail_fields = ("number", "ended_at", "settled_at")
    list_filter = (
        parent_filter(Table, lambda table: Q(table=table)),
        parent_filter(User, lambda user: Q(pk__in=user.entries.values("hand"))),
        HandStateFilter,
    )
    search_help_text = _("Hand number or table id")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Hand]:
        return super().get_queryset(request).defer("deal", "seed", "client_randomness")

    def prefetch(self, request: HttpRequest, hands: Sequence[Any]) -> None:
        for hand, players in zip(hands, players_of(hands), strict=True):
            hand.player_names = [player["name"] for player in players]

    def search_condition(self, text: str) -> Q:
        return Q(pk=as_id(text)) if as_id(text) else Q(table=text)

    def links(self, hand: Hand) -> list[Link]:
        """Only the replay shows a hand's cards, and it checks for itself who may see them."""
        table = (_("Table"), admin_url(Table, "change", hand.table_id))
        if not hand.released:
            return [table]
        replay = (_("Replay"), reverse("replays:replay", args=[hand.table_id, hand.deal_number]))
        return [table, replay, *super().links(hand)]

    @admin.display(description=_("Players"))
    def title_of(self, hand: Any) -> str:
        """In seat order, like the scores."""
        return " / ".join(hand.player_names)

    @admin.display(description=Hand._meta.verbose_name)
    def hand_id(self, hand: Hand) -> str:
        return f"#{hand.pk}"

    @admin.display(description=_("Status"))
    def state(self, hand: Hand) -> StrOrPromise:
        if hand.voided:
            return pgettext_lazy("hand", "Voided")
        if not hand.released:
            return HandStateFilter.label("held" if hand.ended_at else "playing")
        return HandStateFilter.label("over") if hand.counts else pgettext_lazy("hand", "Dealt again")

    @admin.display(description=_("Scores"))
    def released_scores(self, hand: Hand) -> str:
        """A held hand's scores stay hidden: they would give hints about the same deal at another table."""
        return " / ".join(f"{score:+}" if score else "0" for score in hand.scores) if hand.released else ""


class LedgerKindFilter(ConditionFilter):
    title, parameter_name = _("Kind"), "kind"
    conditions = {
        "score": (LedgerEntry.Kind.SCORE.label, Q(kind=LedgerEntry.Kind.SCORE)),
        "reversal": (_("Reversed lately"), Q(kind=LedgerEntry.Kind.REVERSAL) & _recent(LedgerEntry)),
    }


@admin.register(LedgerEntry)
class LedgerEntryAdmin(ReadOnlyAdmin[LedgerEntry]):
    list_display = ("title_of", "player", "points", "kind", "hand_link", "made_at")
    list_filter = (
        parent_filter(Hand, lambda hand: Q(hand=hand)),
        parent_filter(User, lambda user: Q(user=user)),
        LedgerKindFilter,
    )
    search_help_text = _("Hand number or username")

    def get_queryset(self, request: HttpRequest) -> QuerySet[LedgerEntry]:
        """Leaves out the entries of held hands. With a join instead of EXISTS, the database might read every hand."""
        released = Exists(Hand.objects.filter(pk=OuterRef("hand"), released=True))
        return super().get_queryset(request).filter(released).select_related("user")

    def search_condition(self, text: str) -> Q:
        return Q(hand=as_id(text)) | Q(user__in=User.objects.filter(username_key=names.key_of(text)))

    @admin.display(description=_("Ledger entry"))
    def title_of(self, entry: LedgerEntry) -> str:
        return f"#{entry.pk}"

    @admin.display(description=_("Player"))
    def player(self, entry: LedgerEntry) -> StrOrPromise:
        return admin_link(User, entry.user_id, entry.user) if entry.user else pgettext_lazy("kind of account", "Bot")

    @admin.display(description=_("Points"))
    def points(self, entry: LedgerEntry) -> str:
        return f"{entry.amount:+}"

    @admin.display(description=Hand._meta.verbose_name)
    def hand_link(self, entry: LedgerEntry) -> str:
        return admin_link(Hand, entry.hand_id, f"#{entry.hand_id}")
