"""Shows a new recovery code, once."""

from typing import Any

from django.contrib.auth.mixins import LoginRequiredMixin
from django.http import HttpResponse

from accounts.site.pages import SitePage

_UNSEEN_CODE = "unseen_recovery_code"


def show_recovery_code(page: SitePage, code: str) -> HttpResponse:
    """By a redirect, so that reloading never sends the form again."""
    page.request.session[_UNSEEN_CODE] = code
    return page.go_by_way_of("accounts:recovery_code")


class RecoveryCodePage(LoginRequiredMixin, SitePage):
    template_name = "accounts/recovery_code.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(code=self.request.session.pop(_UNSEEN_CODE, None), **context)
