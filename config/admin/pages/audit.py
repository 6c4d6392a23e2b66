"""The audit log, and the names of the admin's own actions in it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Final

from django.apps import apps
from django.contrib import admin
from django.db.models import CharField, Model, Q, QuerySet
from django.db.models.functions import Cast
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import names
from accounts.models import Sanction, User
from accounts.site.models import AuditEntry, SiteSettings
from accounts.site.services import NAMES
from config.admin import people, play
from config.admin.columns import BatchColumn, Column, link, shown
from config.admin.listing import as_id, choice
from config.admin.records import Records
from tables.models import Hand, Table
from tables.moderation.models import Finding, Report

NAMES.update({each.action: each.label for each in (*people.OPERATIONS, *play.OPERATIONS)})
NAMES.update(create_first_admin=_("Create the first admin"), change_settings=_("Change the settings"))


_DETAILS: Final = {
    "until": _("until"),
    "kind": _("Kind"),
    "role": _("Role"),
    "other": _("The other player"),
    **{field.name: field.verbose_name for field in SiteSettings._meta.fields},
}
_CHOICES: Final = {"kind": dict(Sanction.Kind.choices + Finding.Kind.choices), "role": dict(people.Role.choices)}
# What a title needs of a row. No page reads a seed or a deal.
_TARGETS: Final[dict[type[Model], QuerySet[Any]]] = {
    Hand: Hand.objects.only("players"),
    Table: Table.objects.only("pk"),
    Report: Report.objects.select_related("subject"),
}


def _targets(entries: Sequence[AuditEntry]) -> list[str]:
    kinds = {entry.target_type for entry in entries}
    found = {kind: _titles(kind, {each.target_id for each in entries if each.target_type == kind}) for kind in kinds}
    return [found[entry.target_type].get(entry.target_id, "") for entry in entries]


def _titles(label: str, ids: set[str]) -> dict[str, str]:
    """Each row by the title of its own page in the admin."""
    try:
        model = apps.get_model(label)
    except (LookupError, ValueError):  # no target, or a model that is no more
        return {}
    pages = admin.site._registry.get(model)
    if not isinstance(pages, Records):
        return dict.fromkeys(ids, str(model._meta.verbose_name))
    rows = list(_TARGETS.get(model, model._base_manager.all()).filter(pk__in=ids))
    titles = dict.fromkeys(ids, _("%(kind)s (deleted)") % {"kind": capfirst(pages.singular)})
    for row, title in zip(rows, pages.columns[0].values(rows), strict=True):
        titles[str(row.pk)] = link(model, row.pk, f"{capfirst(pages.singular)} {title}")
    return titles


def _details(entry: AuditEntry) -> str:
    """All but the reason, which has a column."""
    details = {key: value for key, value in entry.details.items() if key != "reason"}
    lines = ((capfirst(_DETAILS.get(key, key)), _detail(key, value)) for key, value in details.items())
    return format_html_join("\n", "{}: {}", lines)


def _detail(key: str, value: Any) -> StrOrPromise:
    if key == "until":
        return shown(datetime.fromisoformat(value)) if value else _("Until lifted")
    if key == "other":
        return shown(User.objects.filter(pk=value).first())
    return _CHOICES[key].get(value, value) if key in _CHOICES else shown(value)


def _about(user_id: str) -> Q:
    return Q(actor=as_id(user_id)) | Q(target_type=User._meta.label_lower, target_id=user_id)


@admin.register(AuditEntry)
class _AuditLog(Records):
    singular, plural = _("audit entry"), _("audit log")
    search_help_text = _("Who did it, or to whom")
    scopes = {"user": _about}
    columns = (
        Column(_("action"), lambda entry: NAMES.get(entry.action, entry.action)),
        BatchColumn(_("Done to"), _targets),
        Column(_("done by"), lambda entry: entry.actor),
        Column(_("Reason"), lambda entry: entry.details.get("reason")),
        Column(_("time"), lambda entry: entry.at),
    )
    details = (Column(_("details"), _details),)

    def get_list_filter(self, request: HttpRequest | None) -> Any:
        """Built on each request: other apps add their names as they load."""
        return [choice("action", _("action"), {key: (name, Q(action=key)) for key, name in NAMES.items()})]

    def get_queryset(self, request: HttpRequest) -> QuerySet[AuditEntry]:
        return AuditEntry.objects.select_related("actor")

    def matching(self, text: str) -> Q:
        named = User.objects.filter(Q(username_key=names.key_of(text)) | Q(display_name__icontains=text))
        done_to = Q(target_type=User._meta.label_lower, target_id__in=named.values(key=Cast("pk", CharField())))
        return Q(actor__in=named) | done_to | Q(target_id=text.removeprefix("#"))
