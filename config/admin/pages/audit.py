"""The audit log, and the names of the admin's own actions in it."""

from contextlib import suppress
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import User
from accounts.site import audit
from accounts.site.models import AuditEntry
from config.admin import people, play
from config.admin.columns import Column, link
from config.admin.listing import as_id, choice
from config.admin.records import Records

audit.NAMES.update({each.action: each.label for each in (*people.OPERATIONS, *play.OPERATIONS)})
audit.NAMES.update(create_first_admin=_("Create the first admin"), change_settings=_("Change the settings"))


def _target(entry: AuditEntry) -> str:
    with suppress(LookupError, ValueError):  # no target, or a model that is no more
        model = apps.get_model(entry.target_type)
        if isinstance(pages := admin.site._registry.get(model), Records):
            return link(model, entry.target_id, f"{pages.singular} {entry.target_id}")
        if pages:
            return str(model._meta.verbose_name)
    return f"{entry.target_type} {entry.target_id}".strip()


def _about(user_id: str) -> Q:
    return Q(actor=as_id(user_id)) | Q(target_type=User._meta.label_lower, target_id=user_id)


@admin.register(AuditEntry)
class _AuditLog(Records):
    singular, plural = _("audit entry"), _("audit log")
    search_help_text = _("Who did it, or the id of what it was done to")
    scopes = {"user": _about}
    columns = (
        Column(_("action"), lambda entry: audit.NAMES.get(entry.action, entry.action)),
        Column(_("Done to"), _target),
        Column(_("done by"), lambda entry: entry.actor),
        Column(_("Reason"), lambda entry: entry.details.get("reason")),
        Column(_("time"), lambda entry: entry.at),
    )
    details = (Column(_("details"), lambda entry: "\n".join(f"{k}: {v}" for k, v in entry.details.items())),)

    def get_list_filter(self, request: HttpRequest | None) -> Any:
        """Built on each request: other apps add their names as they load."""
        return [choice("action", _("action"), {key: (name, Q(action=key)) for key, name in audit.NAMES.items()})]

    def get_queryset(self, request: HttpRequest) -> QuerySet[AuditEntry]:
        return AuditEntry.objects.select_related("actor")

    def matching(self, text: str) -> Q:
        by_name = Q(actor__username_key=names.key_of(text)) | Q(actor__display_name__icontains=text)
        return by_name | Q(target_id=text.removeprefix("#"))
