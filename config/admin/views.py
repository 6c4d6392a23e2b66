"""The admin's own pages: logging in, creating the first admin, and confirming an operation."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from accounts import forms
from accounts.common.admin import Operation, ReadOnlyAdmin, admin_url
from accounts.common.errors import Conflict, Forbidden, Refused
from accounts.common.transactions import write_transaction
from accounts.common.views import FormPage, ShownSecret
from accounts.selectors import user_of
from accounts.services import logins, passwords
from accounts.site.services import write_audit_log
from accounts.views import show_recovery_code
from config.admin import first_admin


class LoginPage(FormPage):
    template_name = "admin/login.html"
    form_class = forms.LoginForm
    next_page = "admin:index"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self.redirect_to_next() if request.user.is_staff else super().get(request, *args, **kwargs)

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        user = passwords.authenticate(self.request, **fields)
        if not user.is_staff:
            raise Forbidden("not_site_staff", _("That account is not one of the site’s staff."))
        logins.log_in(self.request, user)
        return self.redirect_to_next()


class SetupPage(FormPage):
    """Only sending the form uses up the link, so a chat app that previews the link does no harm."""

    template_name = "admin/setup.html"
    form_class = forms.SignUpForm
    next_page = "admin:index"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        first_admin.require_valid(kwargs["secret"])
        return super().dispatch(request, *args, **kwargs)

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        user, code = first_admin.redeem(self.request, self.kwargs["secret"], **fields)
        logins.log_in(self.request, user)
        return show_recovery_code(self, code)


def run_operation(request: HttpRequest, app_label: str, model_name: str, object_id: str, action: str) -> HttpResponse:
    """Asks for a reason. Then it calls the operation's service and writes the audit log, in one transaction."""
    by = user_of(request)
    if not by.is_superuser:
        raise PermissionDenied
    model_admin, operation = _find_operation(app_label, model_name, action)
    row = model_admin.get_object(request, object_id)
    back, shown_secret = admin_url(model_admin.model, "change", row.pk), ShownSecret(request, request.path)
    context = admin.site.each_context(request)
    context.update(title=operation.label, target=model_admin.title_of(row), operation=operation, back=back)

    if "done" in request.GET:  # the secret has its own URL, so that reloading the page does not create another
        secret = shown_secret.show()
        return (
            TemplateResponse(request, "admin/operation.html", context | {"secret": secret})
            if secret
            else redirect(back)
        )
    if not operation.applies_to(row):
        raise Conflict("not_applicable", _("That has been done already, or cannot be done to this one."))

    form = operation.form(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            with write_transaction():
                secret = operation.service(row, by, **form.cleaned_data)
                write_audit_log(by, operation.action, row, **form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, refusal.message)
        else:
            if secret:
                shown_secret.keep(secret)
                return redirect(f"{request.path}?done")
            messages.success(request, _("Done, and noted in the audit log."))
            return redirect(back)
    return TemplateResponse(request, "admin/operation.html", context | {"form": form})


def _find_operation(app_label: str, model_name: str, action: str) -> tuple[ReadOnlyAdmin[Any], Operation]:
    for model, model_admin in admin.site._registry.items():
        if model._meta.label_lower == f"{app_label}.{model_name}" and isinstance(model_admin, ReadOnlyAdmin):
            for operation in model_admin.operations:
                if operation.action == action:
                    return model_admin, operation
    raise Http404
