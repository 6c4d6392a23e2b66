"""Fits allauth's throttled login to our names."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest

from accounts import names


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth's own key changes with the Host header and with full-width letters, each worth more guesses.
        return names.key_of(credentials["username"])
