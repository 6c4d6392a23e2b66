"""Handing a valid form to a service."""

import hashlib
from collections.abc import Callable
from typing import Final

from django.core.cache import cache
from django.forms import Form
from django.http import HttpRequest

from accounts.site.errors import Refused
from accounts.site.fields import InvalidField

_REMEMBERED_SECONDS: Final = 600


def submit_once(request: HttpRequest, form: Form, act: Callable[[], str], *, meanwhile: str) -> str | None:
    """The address that `act` says to go to, or None with its refusal on the form.

    A second tap on a slow network does nothing more, and leads to `meanwhile` if the first is still at work.
    It is known by its body, whose CSRF token differs each time that the form is shown.
    """
    body = f"{request.user.pk} {request.get_full_path()} {request.POST.urlencode()}"
    key = f"submitted:{hashlib.sha256(body.encode()).hexdigest()}"
    if not cache.add(key, meanwhile, _REMEMBERED_SECONDS):
        return str(cache.get(key, meanwhile))
    destination = None
    try:
        destination = act()
    except Refused as refusal:
        field = refusal.field if isinstance(refusal, InvalidField) and refusal.field in form.fields else None
        form.add_error(field, refusal.message)
    finally:
        if destination:
            cache.set(key, destination, _REMEMBERED_SECONDS)
        else:
            cache.delete(key)
    return destination
