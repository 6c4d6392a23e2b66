"""The base classes for every app's admin.py: read-only pages that stay quick on large tables, and operations."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Final, TypeVar

from django import forms
from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ORDER_VAR, PAGE_VAR, ChangeList
from django.core.exceptions import BadRequest, PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Model, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

M = TypeVar("M", bound=Model)
Link = tuple[StrOrPromise, str]  # a label and a URL

_MAX_REASON: Final = 200  # the same as in a tournament's log, which also shows the reason
_PAGES_COUNTED_AHEAD: Final = 20
_MAX_PAGE: Final = 1_000_000
# What Django's own filters append to a field's name in the URL.
_FILTER_SUFFIXES: Final = ("", "__exact", "__id__exact", "__isnull", "__gte", "__lt")


class ReasonForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), max_length=_MAX_REASON, help_text=_("It is kept in the audit log."))


@dataclass(frozen=True, kw_only=True)
class Operation:
    """A change that an admin can make to one row. `config.admin.views` asks for a reason, runs it and audits it."""

    action: str  # its name in the URL and in the audit log
    label: StrOrPromise
    consequence: StrOrPromise  # shown on the confirmation page
    applies_to: Callable[[Any], bool]
    service: Callable[..., str | None]  # takes the row, the admin and the form's fields, and may return a secret
    form: type[forms.Form] = ReasonForm
    secret_help: StrOrPromise = ""  # shown under the secret, which is never logged


class ReadOnlyAdmin(admin.ModelAdmin[M]):
    """A list, and a page for each row. No form edits a row: only `operations` change one.

    The pages show only what `list_display` and `detail_fields` name, so a new secret field stays hidden.
    """

    detail_fields: Sequence[str | Callable[[Any], object]] = ()  # on the row's page, after those of `list_display`
    operations: Sequence[Operation] = ()

    actions = None
    empty_value_display = "—"
    list_per_page = 50
    ordering = ("-pk",)
    preserve_filters = False
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    sortable_by = ()  # sorting by a column without an index would read the whole table

    def title_of(self, row: M, /) -> str:
        """The row's name in its page's heading, in the audit log and in filters."""
        return str(row)

    def prefetch(self, request: HttpRequest, rows: Sequence[M], /) -> None:
        """Loads, for a whole page of rows at once, what `prefetch_related` cannot."""

    def search_condition(self, text: str) -> Q | None:
        """Override this where `search_fields` would miss an index, or could not normalise the text."""
        return None

    def links(self, row: M, /) -> list[Link]:
        """The links on the row's page. By default they lead to each list that has a `parent_filter` for this model."""
        query = f"?{self.opts.model_name}={row.pk}"
        return [
            (str(other.opts.verbose_name_plural), admin_url(other.model, "changelist") + query)
            for other in self.admin_site._registry.values()
            if any(getattr(each, "parent", None) is self.model for each in other.list_filter)
        ]

    def titles(self, request: HttpRequest, ids: Iterable[object]) -> dict[str, str]:
        """Maps each id to its row's title, in a fixed number of queries. Deleted rows are left out."""
        rows = list(self.get_queryset(request).filter(pk__in=ids))
        self.prefetch(request, rows)
        return {str(row.pk): self.title_of(row) for row in rows}

    # Permissions

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allows only `list_filter`. Django also allows `?seed__startswith=a`, which leaks a seed letter by letter."""
        fields = {name + suffix for name in self.list_filter if isinstance(name, str) for suffix in _FILTER_SUFFIXES}
        return lookup in fields or any(lookup == getattr(each, "parameter_name", None) for each in self.list_filter)

    def to_field_allowed(self, request: HttpRequest, to_field: str) -> bool:
        """Refuses `?_to_field=seed`, and turns off Django's autocomplete view."""
        return False

    def get_urls(self) -> list[URLPattern]:
        return [url for url in super().get_urls() if url.name and url.name.endswith(("_changelist", "_change"))]

    # The list

    @property
    def media(self) -> forms.Media:
        return forms.Media()  # jQuery and Django's other scripts are only needed for editing

    def get_queryset(self, request: HttpRequest) -> QuerySet[M]:
        """Joins each foreign key in `list_display`. Django would skip the nullable ones and join all the others."""
        rows = super().get_queryset(request)
        related = [field.name for field in self.opts.fields if field.is_relation and field.name in self.list_display]
        return rows.select_related(*related) if related else rows

    def get_search_fields(self, request: HttpRequest) -> list[str] | tuple[str, ...]:
        return self.search_fields or ("pk",)  # Django shows the search box only if there is a field

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        text = search_term.strip()
        if text and (condition := self.search_condition(text)):
            return queryset.filter(condition), False
        return super().get_search_results(request, queryset, text)

    def get_paginator(self, request: HttpRequest, queryset: Any, per_page: int, *args: Any, **kwargs: Any) -> Any:
        page = min(as_id(request.GET.get(PAGE_VAR, "1")), _MAX_PAGE)
        return _BoundedPaginator(queryset, per_page, limit=(page - 1 + _PAGES_COUNTED_AHEAD) * per_page)

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        changelist = super().get_changelist_instance(request)
        self.prefetch(request, list(changelist.result_list))
        return changelist

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if ORDER_VAR in request.GET and not self.sortable_by:
            raise BadRequest  # Django would sort anyway
        if any("\0" in value for _name, values in request.GET.lists() for value in values):
            raise BadRequest  # PostgreSQL raises an error on NUL
        return super().changelist_view(request, {"title": self.opts.verbose_name_plural})

    # A row's page

    def get_fields(self, request: HttpRequest, obj: M | None = None) -> Any:
        """Leaves out the list's first column, which is the page's heading."""
        return [*self.list_display[1:], *self.detail_fields]

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> M:
        if not self.has_view_permission(request):
            raise PermissionDenied
        row = None if "\0" in object_id else super().get_object(request, object_id)
        if row is None:
            raise Http404
        self.prefetch(request, [row])
        return row

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        row = context["original"]
        operations = [each for each in self.operations if each.applies_to(row)]
        context.update(title=self.title_of(row), subtitle=None, links=self.links(row), operations=operations)
        return super().render_change_form(request, context, *args, **kwargs)


class ConditionFilter(admin.SimpleListFilter):
    """A filter whose choices are not the values of one field."""

    conditions: ClassVar[Mapping[str, tuple[StrOrPromise, Q]]]  # by the value in the URL: its label and its condition

    @classmethod
    def label(cls, value: str) -> StrOrPromise:
        return cls.conditions[value][0]

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, StrOrPromise]]:
        return [(value, self.label(value)) for value in self.conditions]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if not (value := self.value()):
            return queryset
        if value not in self.conditions:
            raise IncorrectLookupParameters
        _label, condition = self.conditions[value]
        return queryset.filter(condition)


def parent_filter(model: type[Model], condition: Callable[[Any], Q]) -> type[admin.SimpleListFilter]:
    """A filter for the rows that belong to one row of `model`, such as a user's tables at `?user=7`.

    That row's page links to the filtered list. `condition` takes the row. The filter is shown only while it is in use.
    """

    class ParentFilter(admin.SimpleListFilter):
        parent, parameter_name, title = model, model._meta.model_name, model._meta.verbose_name

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            if not (value := self.value()):
                return []
            parent_admin = model_admin.admin_site.get_model_admin(model)
            self.row = parent_admin.get_object(request, value)
            return [(value, parent_admin.title_of(self.row))]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            return queryset.filter(condition(self.row))

    return ParentFilter


def admin_url(model: type[Model], page: str, *args: object) -> str:
    """`page` is "changelist", or "change" followed by a primary key."""
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def admin_link(model: type[Model], pk: object, text: object) -> str:
    return format_html('<a href="{}">{}</a>', admin_url(model, "change", pk), text)


def as_id(text: str) -> int:
    """Reads "12" or "#12". Anything else gives 0, which is no row's id."""
    digits = text.removeprefix("#")
    return int(digits) if digits.isdecimal() and len(digits) < 19 else 0


class _BoundedPaginator(Paginator[Any]):
    """Stops counting at `limit` rows, because a full count reads the whole table."""

    def __init__(self, rows: QuerySet[Any], per_page: int, limit: int) -> None:
        super().__init__(rows, per_page)
        self._rows, self.limit = rows, limit

    @cached_property
    def count(self) -> int:
        return self._rows.order_by().values("pk")[: self.limit].count()
