"""What a page shows of a row. Nothing is shown that a `Column` does not name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from urllib.parse import urlencode

from django.contrib.admin.utils import quote
from django.db.models import Model
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Column:
    label: StrOrPromise
    read: Callable[[Any], Any]

    def values(self, rows: Sequence[Model]) -> list[object]:
        return [self.read(row) for row in rows]

    def cells(self, rows: Sequence[Model]) -> list[tuple[str, str]]:
        return [(str(capfirst(self.label)), shown(value)) for value in self.values(rows)]

    def cell(self, row: Model) -> tuple[str, str]:
        return self.cells([row])[0]


class BatchColumn(Column):
    """Its `read` takes all of a page's rows and returns a value for each, so that its queries are made once."""

    def values(self, rows: Sequence[Model]) -> list[object]:
        return list(self.read(rows))


def page_of(model: type[Model], pk: object) -> str:
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_change", args=[quote(str(pk))])


def list_of(model: type[Model], **scope: object) -> str:
    return f"{reverse(f'admin:{model._meta.app_label}_{model._meta.model_name}_changelist')}?{urlencode(scope)}"


def link(model: type[Model], pk: object, text: object) -> str:
    return format_html('<a href="{}">{}</a>', page_of(model, pk), text)


def shown(value: object) -> str:
    if value is None or value == "":
        return "—"
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(value, datetime):
        return f"{timezone.localtime(value):%Y-%m-%d %H:%M}"
    if isinstance(value, Model):
        return link(type(value), value.pk, str(value))
    return str(value)
