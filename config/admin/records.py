"""The admin's pages for one model: a list, a page for each row, and the operations on it. No form edits a row."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.core.exceptions import BadRequest, PermissionDenied
from django.db.models import Model, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts.common.errors import Conflict, Refused
from accounts.selectors import user_of
from accounts.views import ShownSecret
from config.admin.columns import Column, page_of
from config.admin.listing import Listing
from config.admin.operations import Operation

Link = tuple[StrOrPromise, str]


class Records(admin.ModelAdmin[Any]):
    singular: StrOrPromise
    plural: StrOrPromise
    columns: Sequence[Column]  # the first is the row's title
    details: Sequence[Column] = ()  # on the row's own page only
    operations: Sequence[Operation] = ()
    scopes: ClassVar[Mapping[str, Callable[[str], Q]]] = {}  # URL parameters by which other pages link to a part
    newest_by: Sequence[str] = ("pk",)
    index_ranges: Sequence[Q] = (Q(),)  # parts that an index holds in that order, where none holds the whole

    actions = None
    change_list_template = "admin/pages/list.html"
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER

    def matching(self, text: str) -> Q:
        raise NotImplementedError

    def links(self, row: Any) -> list[Link]:
        return []

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        text = search_term.strip()
        return queryset.filter(self.matching(text)) if text else queryset, False

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[Listing]:
        return Listing

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """Django would allow `?seed__startswith=a`, by which a seed can be read one letter at a time."""
        return any(lookup == getattr(choice, "parameter_name", None) for choice in self.get_list_filter(request))

    def to_field_allowed(self, request: HttpRequest, to_field: str) -> bool:
        return False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        name, guarded = f"{self.opts.app_label}_{self.opts.model_name}", self.admin_site.admin_view
        urls = [
            path("", guarded(self.changelist_view), name=f"{name}_changelist"),
            path("<slug:object_id>/change/", guarded(self.detail_view), name=f"{name}_change"),
        ]
        if self.operations:
            urls.append(path("<slug:object_id>/do/<slug:action>/", guarded(self.operation_view), name=f"{name}_do"))
        return urls

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if any("\0" in value for _name, values in request.GET.lists() for value in values):
            raise BadRequest  # PostgreSQL would raise on it
        return super().changelist_view(request, {"title": self.plural})

    def detail_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        row = self._row(request, object_id)
        (_label, title), *facts = (column.cell(row) for column in (*self.columns, *self.details))
        offered = [each for each in self.operations if user_of(request).is_superuser and each.applies_to(row)]
        stem = page_of(self.model, row.pk).removesuffix("change/")
        operations = [(each.label, f"{stem}do/{each.action}/") for each in offered]
        context = {"title": title, "facts": facts, "links": self.links(row), "operations": operations}
        return self._render(request, "detail", kind=self.singular, **context)

    def operation_view(self, request: HttpRequest, object_id: str, action: str) -> HttpResponse:
        if not user_of(request).is_superuser:
            raise PermissionDenied
        row, operation = self._row(request, object_id), {each.action: each for each in self.operations}.get(action)
        if operation is None:
            raise Http404
        back, shown = page_of(self.model, row.pk), ShownSecret(request, request.path)
        context = {"title": operation.label, "target": self.columns[0].cell(row)[1], "operation": operation}
        if "done" in request.GET:  # the secret has an address of its own, so that reloading does not replace it
            secret = shown.show()
            return self._render(request, "operation", secret=secret, back=back, **context) if secret else redirect(back)
        if not operation.applies_to(row):
            raise Conflict("not_applicable", _("That has been done already, or cannot be done to this one."))
        form = operation.form(request.POST if request.method == "POST" else None)
        if form.is_valid():
            try:
                secret = operation.perform(row, user_of(request), form.cleaned_data)
            except Refused as refusal:
                form.add_error(None, refusal.message)
            else:
                if secret:
                    shown.keep(secret)
                    return redirect(f"{request.path}?done")
                messages.success(request, _("Done, and noted in the audit log."))
                return redirect(back)
        return self._render(request, "operation", form=form, back=back, **context)

    def _row(self, request: HttpRequest, object_id: str) -> Model:
        if not self.has_view_permission(request):
            raise PermissionDenied
        row: Model | None = self.get_object(request, unquote(object_id))
        if row is None:
            raise Http404
        return row

    def _render(self, request: HttpRequest, template: str, **context: object) -> HttpResponse:
        return TemplateResponse(
            request, f"admin/pages/{template}.html", self.admin_site.each_context(request) | context
        )
