"""What a page shows of a row. Nothing is shown that a `Column` does not name."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.contrib.admin.utils import quote
from django.db.models import Model
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise


class Column(NamedTuple):
    label: StrOrPromise
    read: Callable[[Any], object]

    def cell(self, row: Model) -> tuple[str, str]:
        return str(capfirst(self.label)), _shown(self.read(row))


def page_of(model: type[Model], pk: object) -> str:
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_change", args=[quote(str(pk))])


def list_of(model: type[Model], **scope: object) -> str:
    return f"{reverse(f'admin:{model._meta.app_label}_{model._meta.model_name}_changelist')}?{urlencode(scope)}"


def link(model: type[Model], pk: object, text: object = None) -> str:
    return format_html('<a href="{}">{}</a>', page_of(model, pk), pk if text is None else text)


def _shown(value: object) -> str:
    if value is None or value == "":
        return "—"
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(value, datetime):
        return f"{timezone.localtime(value):%Y-%m-%d %H:%M}"
    if isinstance(value, Model):
        return link(type(value), value.pk, str(value))
    return str(value)
