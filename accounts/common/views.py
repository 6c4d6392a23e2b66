"""Base classes and helpers for pages: the `?next=` address, refusals in forms, secrets and QR codes."""

from abc import ABC, abstractmethod
from typing import Any, Final
from urllib.parse import urlencode

import segno
from django.contrib.auth.views import RedirectURLMixin
from django.core.cache import cache
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView, TemplateView

from accounts.common.errors import InvalidField, Refused, Throttled
from accounts.common.forms import ChangesOnly

_SECRET_SECONDS: Final = 600
# A key in the session. It holds the path of the page that shows a secret, and the secret's name.
_SHOWN_SECRET: Final = "secret_on_show"


@method_decorator([never_cache, sensitive_post_parameters()], name="dispatch")
class SitePage(RedirectURLMixin, TemplateView):
    """A page that passes a checked `?next=` on to the next page, so that logging in never loses an invitation link."""

    request: HttpRequest
    next_page = "/"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(destination=self.get_success_url(), **context)

    def redirect_to_next(self) -> HttpResponse:
        """Redirects to `?next=`, or else to `next_page`."""
        return HttpResponseRedirect(self.get_success_url())

    def redirect_keeping_next(self, route: str) -> HttpResponse:
        """Redirects to the named route, and passes `?next=` on to it."""
        return HttpResponseRedirect(f"{reverse(route)}?{urlencode({'next': self.get_success_url()})}")


class FormPage(SitePage, FormView[Form], ABC):
    @abstractmethod
    def submit(self, fields: dict[str, str]) -> HttpResponse:
        """Calls a service with the form's values, or with only the changed values if it is a `ChangesOnly` form.

        If the service refuses, the form is shown again with the reason and everything that was typed.
        """

    def form_valid(self, form: Form) -> HttpResponse:
        try:
            return self.submit(form.changes if isinstance(form, ChangesOnly) else form.cleaned_data)
        except Throttled as refusal:
            form.add_error(None, refusal.message)
            context = self.get_context_data(form=form)
            return self.render_to_response(context, status=refusal.status, headers=refusal.headers)
        except Refused as refusal:
            form.add_error(refusal.field if isinstance(refusal, InvalidField) else None, refusal.message)
            return self.form_invalid(form)


class ShownSecret:
    """A secret, such as a recovery code, for the page after a redirect. That page may be fetched more than once.

    Only this session can read it, and only for ten minutes. It is kept in the cache, so that no backup contains it.
    """

    def __init__(self, request: HttpRequest, name: str) -> None:
        self._request, self._name = request, name
        self._key = f"shown-secret:{request.session.session_key}:{name}"

    def keep(self, secret: str) -> None:
        forget_shown_secret(self._request)
        cache.set(self._key, secret, _SECRET_SECONDS)

    def read(self) -> str | None:
        secret: str | None = cache.get(self._key)
        return secret

    def show(self) -> str | None:
        """Like `read`, but the secret is also forgotten as soon as the user opens a different page."""
        secret, shown = self.read(), [self._request.path, self._name]
        if secret and self._request.session.get(_SHOWN_SECRET) != shown:
            forget_shown_secret(self._request)
            self._request.session[_SHOWN_SECRET] = shown
        return secret

    def forget(self) -> None:
        cache.delete(self._key)


def forget_shown_secret(request: HttpRequest) -> None:
    """Forgets the secret that was last shown, unless this request is for the page that shows it."""
    path, name = request.session.get(_SHOWN_SECRET, (request.path, ""))
    if path != request.path:
        ShownSecret(request, name).forget()
        del request.session[_SHOWN_SECRET]


def qr_image(text: str) -> str:
    """Returns a QR code as a `data:` URL for an `<img>`. It is a PNG, which WeChat can scan with a long press."""
    return str(segno.make_qr(text, error="m").png_data_uri(scale=8, border=2))
