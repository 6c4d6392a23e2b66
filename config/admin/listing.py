"""A list that costs the same however many rows there are: it counts nothing, has one order, and pages by cursor."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Final

from django.contrib.admin import SimpleListFilter
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import ValidationError
from django.db.models import Max, Model, Q, QuerySet
from django.http import HttpRequest
from django.utils.text import capfirst
from django_stubs_ext import StrOrPromise

from config.admin.columns import page_of

if TYPE_CHECKING:
    from config.admin.records import Records

_CURSOR: Final = "before"
_RECENT: Final = 20_000


def choice(name: str, label: StrOrPromise, choices: Mapping[str, tuple[StrOrPromise, Q | Callable[[], Q]]]) -> Any:
    """A filter for `list_filter`. `choices` gives each value its wording and its condition."""

    class Choice(SimpleListFilter):
        parameter_name, title = name, capfirst(label)

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
            return [(value, wording) for value, (wording, _condition) in choices.items()]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            if not (value := self.value()):
                return queryset
            if value not in choices:
                raise IncorrectLookupParameters
            condition = choices[value][1]
            return queryset.filter(condition if isinstance(condition, Q) else condition())

    return Choice


def among_recent(model: type[Model], condition: Q) -> Callable[[], Q]:
    """For a rare condition that no index covers, and that would have every row read."""
    return lambda: condition & Q(pk__gt=model._base_manager.aggregate(last=Max("pk", default=0))["last"] - _RECENT)


def as_id(text: str) -> int:
    """0, which no row has, for anything but a number that fits a column."""
    digits = text.removeprefix("#")
    return int(digits) if digits.isdecimal() and len(digits) < 19 else 0


class Listing(ChangeList):
    """A URL may hold a search, the page's filters and scopes, and a cursor. Django's own lookups are refused."""

    model_admin: "Records"

    @property
    def scope(self) -> dict[str, str]:
        return {name: value for name, value in self.params.items() if name in self.model_admin.scopes}

    def get_filters_params(self, params: Any = None) -> dict[str, Any]:
        given = super().get_filters_params(params)
        return {name: values for name, values in given.items() if name != _CURSOR and name not in self.scope}

    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Any]) -> list[Any]:
        return [f"-{name}" for name in self.model_admin.newest_by]

    def get_results(self, request: HttpRequest) -> None:
        pages, rows = self.model_admin, self.queryset
        for name, value in self.scope.items():
            rows = rows.filter(pages.scopes[name](value))
        if cursor := self.params.get(_CURSOR):
            rows = rows.filter(self._older_than(cursor))
        parts = [Q()] if self.scope or self.query else pages.index_ranges
        found = [row for part in parts for row in rows.filter(part)[: self.list_per_page + 1]]
        if len(parts) > 1:
            found.sort(key=attrgetter(*pages.newest_by), reverse=True)
        shown = found[: self.list_per_page]
        self.result_list, self.result_count = shown, len(shown)
        self.older_url = self.get_query_string({_CURSOR: shown[-1].pk}) if len(found) > len(shown) else None

    def headings(self) -> list[Any]:
        return [capfirst(column.label) for column in self.model_admin.columns]

    def rows(self) -> list[tuple[str, list[tuple[str, str]]]]:
        rows = list(self.result_list)
        columns = [column.cells(rows) for column in self.model_admin.columns]
        return [(page_of(self.model, row.pk), cells) for row, *cells in zip(rows, *columns, strict=True)]

    def _older_than(self, cursor: str) -> Q:
        key = self.model_admin.newest_by[0]
        with suppress(ValueError, ValidationError):
            if (last := self.model._base_manager.filter(pk=cursor).values_list(key, flat=True).first()) is not None:
                return Q((f"{key}__lte", last)) & (Q((f"{key}__lt", last)) | Q(pk__lt=cursor))
        raise IncorrectLookupParameters
