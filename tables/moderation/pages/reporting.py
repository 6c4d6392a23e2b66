"""A player reports someone, from a table or a replay."""

from functools import cached_property
from typing import Any

from django.contrib.auth.mixins import LoginRequiredMixin
from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.requests import user_of
from accounts.site.pages import FormPage
from tables.models import Table
from tables.moderation import reports
from tables.moderation.forms import ReportForm
from tables.replays import access


class ReportingPage(LoginRequiredMixin, FormPage):
    template_name = "moderation/reporting.html"
    form_class = ReportForm

    @cached_property
    def table(self) -> Table:
        return access.table_for(self.kwargs["table_id"], user_of(self.request))

    def get_default_redirect_url(self) -> str:
        return self.table.get_absolute_url()

    def get_initial(self) -> dict[str, Any]:
        return {"user": self.request.GET.get("user"), "deal_number": self.request.GET.get("deal")}

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "table": self.table, "reporter": user_of(self.request)}

    def submit(self, fields: dict[str, Any]) -> HttpResponse:
        reports.file(self.request, user_of(self.request), self.table, **fields)
        query = self.request.GET.copy()
        query["sent"] = "1"
        return redirect(f"{self.request.path}?{query.urlencode()}")
