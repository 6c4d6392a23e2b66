"""Hands and the ledger. A hand's cards are shown only by its replay, which has its own rules of access."""

from collections.abc import Sequence

from django.contrib import admin
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts import names
from accounts.models import User
from config.admin import play
from config.admin.columns import BatchColumn, Column, link, list_of
from config.admin.listing import among_recent, as_id, choice
from config.admin.pages.tables import game_of, players_at
from config.admin.records import Link, Records
from tables.models import Hand, LedgerEntry, Table
from tables.replays.selectors import players_of

_HAND = pgettext_lazy("admin section", "Hand")
_IN_PLAY, _HELD = pgettext_lazy("hand", "In play"), pgettext_lazy("hand", "Held until all tables have played it")
_OVER, _VOIDED = pgettext_lazy("hand", "Over"), pgettext_lazy("hand", "Voided")
_KINDS = {"score": pgettext_lazy("ledger", "Score"), "reversal": pgettext_lazy("ledger", "Reversal")}


def _state(hand: Hand) -> StrOrPromise:
    if hand.voided:
        return _VOIDED
    if not hand.released:
        return _HELD if hand.ended_at else _IN_PLAY
    return _OVER if hand.counts else pgettext_lazy("hand", "Dealt again")


def _players(hands: Sequence[Hand]) -> list[str]:
    """By seat, as the scores are."""
    return [" / ".join(player["name"] for player in players) for players in players_of(hands)]


def _scores(hand: Hand) -> str | None:
    """A held hand's scores would tell a player at another table how the cards lie."""
    return " / ".join(f"{score:+}" if score else "0" for score in hand.scores) if hand.released else None


def _in_play() -> Q:
    return Q(table__in=Table.objects.filter(status=Table.Status.PLAYING), ended_at=None)


@admin.register(Hand)
class _Hands(Records):
    singular, plural = _HAND, pgettext_lazy("admin section", "Hands")
    search_help_text = _("Hand number or table id")
    list_filter = (
        choice(
            "state",
            _("Status"),
            {
                "playing": (_IN_PLAY, _in_play),
                "over": (_OVER, Q(released=True)),
                "held": (_HELD, among_recent(Hand, Q(released=False, ended_at__isnull=False))),
                "voided": (_("Voided lately"), among_recent(Hand, Q(voided=True))),
            },
        ),
    )
    scopes = {
        "table": lambda table_id: Q(table=table_id),
        "user": lambda user_id: Q(pk__in=LedgerEntry.objects.filter(user=as_id(user_id)).values("hand")),
    }
    columns = (
        BatchColumn(_("Players"), _players),
        Column(_HAND, lambda hand: f"#{hand.pk}"),
        Column(_("Game"), game_of),
        Column(_("Status"), _state),
        Column(_("Scores"), _scores),
        Column(_("Dealt"), lambda hand: hand.dealt_at),
    )
    details = (
        Column(_("Table"), lambda hand: link(Table, hand.table_id, players_at([Table(id=hand.table_id)])[0])),
        Column(_("Number at its table"), lambda hand: hand.number),
        Column(_("Ended"), lambda hand: hand.ended_at),
        Column(_("Settled"), lambda hand: hand.settled_at),
    )
    operations = (play.VOID_HAND,)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Hand]:
        return Hand.objects.defer("deal", "seed", "client_randomness")

    def matching(self, text: str) -> Q:
        return Q(pk=as_id(text)) if as_id(text) else Q(table=text)

    def links(self, row: Hand) -> list[Link]:
        if not row.released:
            return []
        replay = reverse("replays:replay", args=[row.table_id, row.deal_number])
        return [(_("Replay"), replay), (_("Ledger"), list_of(LedgerEntry, hand=row.pk))]


@admin.register(LedgerEntry)
class _Ledger(Records):
    singular, plural = _("Ledger entry"), _("Ledger")
    search_help_text = _("Hand number or username")
    list_filter = (
        choice(
            "kind",
            _("Kind"),
            {
                "score": (_KINDS["score"], Q(kind="score")),
                "reversal": (_("Reversed lately"), among_recent(LedgerEntry, Q(kind="reversal"))),
            },
        ),
    )
    scopes = {"hand": lambda hand_id: Q(hand=as_id(hand_id)), "user": lambda user_id: Q(user=as_id(user_id))}
    columns = (
        Column(_("Ledger entry"), lambda entry: f"#{entry.pk}"),
        Column(_("Player"), lambda entry: entry.user or pgettext_lazy("kind of account", "Bot")),
        Column(_("Points"), lambda entry: f"{entry.amount:+}"),
        Column(_("Kind"), lambda entry: _KINDS[entry.kind]),
        Column(_HAND, lambda entry: link(Hand, entry.hand_id, f"#{entry.hand_id}")),
        Column(_("time"), lambda entry: entry.made_at),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[LedgerEntry]:
        # Not a join, which the database might start from the hands.
        released = Exists(Hand.objects.filter(pk=OuterRef("hand"), released=True))
        return LedgerEntry.objects.filter(released).select_related("user")

    def matching(self, text: str) -> Q:
        return Q(hand=as_id(text)) | Q(user__in=User.objects.filter(username_key=names.key_of(text)))
