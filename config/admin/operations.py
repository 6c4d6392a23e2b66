"""What an admin may do to a row. Each is confirmed with a reason, calls a service, and is audited."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.db.models import Model
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.common.transactions import writing
from accounts.models import User
from accounts.site.services import write_audit_log
from tournaments.models.notice import MAX_REASON


class ReasonForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), max_length=MAX_REASON, help_text=_("It is kept in the audit log."))


@dataclass(frozen=True, kw_only=True)
class Operation:
    action: str  # in its URL and in the audit log
    label: StrOrPromise
    consequence: StrOrPromise
    applies_to: Callable[[Any], bool]
    service: Callable[..., str | None]  # takes the row, the admin and the form's fields; may return a secret
    form: type[forms.Form] = ReasonForm
    handing_over: StrOrPromise = ""  # what to do with the secret, which is shown briefly and never logged

    def perform(self, row: Model, by: User, fields: dict[str, Any]) -> str | None:
        with writing():
            secret = self.service(row, by, **fields)
            write_audit_log(by, self.action, row, **fields)
        return secret
