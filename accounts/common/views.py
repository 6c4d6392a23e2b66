"""What pages share: where the visitor was going, and how a form shows a refusal."""

from abc import ABC, abstractmethod
from typing import Any
from urllib.parse import urlencode

import segno
from django.contrib.auth.views import RedirectURLMixin
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView, TemplateView

from accounts.common.errors import InvalidField, Refused, Throttled


@method_decorator([never_cache, sensitive_post_parameters()], name="dispatch")
class SitePage(RedirectURLMixin, TemplateView):
    """Carries a safe `?next=` from page to page, so that an invitation is never lost."""

    request: HttpRequest
    next_page = "/"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(destination=self.get_success_url(), **context)

    def go_on(self) -> HttpResponse:
        return HttpResponseRedirect(self.get_success_url())

    def go_by_way_of(self, route: str) -> HttpResponse:
        return HttpResponseRedirect(f"{reverse(route)}?{urlencode({'next': self.get_success_url()})}")


class FormPage(SitePage, FormView[Form], ABC):
    @abstractmethod
    def submit(self, fields: dict[str, str]) -> HttpResponse:
        """Calls a service. If that refuses, the form comes back with the reason and all that was typed."""

    def form_valid(self, form: Form) -> HttpResponse:
        try:
            return self.submit(form.cleaned_data)
        except Throttled as refusal:
            form.add_error(None, refusal.message)
            context = self.get_context_data(form=form)
            return self.render_to_response(context, status=refusal.status, headers=refusal.headers)
        except Refused as refusal:
            form.add_error(refusal.field if isinstance(refusal, InvalidField) else None, refusal.message)
            return self.form_invalid(form)


def qr_image(text: str) -> str:
    """A `data:` address for an `<img>`. It is a PNG, because WeChat reads only those on a long press."""
    return str(segno.make_qr(text, error="m").png_data_uri(scale=8, border=2))
