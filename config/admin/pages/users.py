from django.contrib import admin
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts import names
from accounts.clubs.models import Club
from accounts.clubs.selectors import tell_apart
from accounts.models import User
from accounts.site.models import AuditEntry
from config.admin import people
from config.admin.columns import BatchColumn, Column, list_of
from config.admin.listing import as_id, choice
from config.admin.records import Link, Records
from tables.models import Hand, LedgerEntry, Table
from tournaments.models import Tournament

_KINDS = {
    "member": (pgettext_lazy("kind of account", "Member"), Q(is_guest=False, is_bot=False)),
    "guest": (pgettext_lazy("kind of account", "Guest"), Q(is_guest=True)),
    "bot": (pgettext_lazy("kind of account", "Bot"), Q(is_bot=True)),
    "staff": (pgettext_lazy("kind of account", "Staff"), Q(is_staff=True) | Q(is_moderator=True)),
}
_STATES = {
    "active": (pgettext_lazy("account", "Active"), Q(is_active=True)),
    "barred": (pgettext_lazy("account", "Barred"), Q(is_active=False, erased_at=None, merged_into=None)),
    "merged": (pgettext_lazy("account", "Merged"), Q(merged_into__isnull=False, erased_at=None)),
    "deleted": (pgettext_lazy("account", "Deleted"), Q(erased_at__isnull=False)),
}


def _kind(user: User) -> StrOrPromise:
    is_staff = user.is_staff or user.is_moderator
    return _KINDS["staff" if is_staff else "bot" if user.is_bot else "guest" if user.is_guest else "member"][0]


def _state(user: User) -> StrOrPromise:
    if user.is_active:
        return _STATES["active"][0]
    return _STATES["deleted" if user.erased_at else "merged" if user.merged_into_id else "barred"][0]


@admin.register(User)
class _Users(Records):
    singular, plural = _("User"), _("Users")
    search_help_text = _("Name, username or number")
    list_filter = (choice("kind", _("Kind"), _KINDS), choice("state", _("Status"), _STATES))
    scopes = {"club": lambda club_id: Q(memberships__club=club_id)}
    columns = (
        BatchColumn(_("Display name"), lambda users: tell_apart(users, None, for_staff=True).values()),
        Column(_("Username"), lambda user: None if user.is_guest or user.erased_at else user.username),
        Column(_("Kind"), _kind),
        Column(_("Status"), _state),
        Column(_("Created"), lambda user: user.date_joined),
    )
    details = (
        Column(_("Account number"), lambda user: user.pk),
        Column(_("Role"), lambda user: people.role_of(user).label),
        Column(_("Last login"), lambda user: user.last_login),
    )
    operations = people.OPERATIONS

    def matching(self, text: str) -> Q:
        by_username = Q(username_key__contains=names.key_of(text), is_guest=False, erased_at=None)
        return Q(pk=as_id(text)) | by_username | Q(display_name__icontains=text)

    def links(self, row: User) -> list[Link]:
        return [
            (_("Reports and sanctions"), reverse("moderation:person", args=[row.pk])),
            (_("Tables"), list_of(Table, user=row.pk)),
            (pgettext_lazy("admin section", "Hands"), list_of(Hand, user=row.pk)),
            (_("Ledger"), list_of(LedgerEntry, user=row.pk)),
            (_("Clubs"), list_of(Club, user=row.pk)),
            (_("Tournaments"), list_of(Tournament, user=row.pk)),
            (_("audit log"), list_of(AuditEntry, user=row.pk)),
        ]
