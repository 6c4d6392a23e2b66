"""Handing a valid form to a service."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.forms import Form

from accounts.site.errors import Refused
from accounts.site.fields import InvalidField


@contextmanager
def refusal_shown_on(form: Form) -> Iterator[None]:
    """If a service refuses, its message goes on the form, beside the field that it names."""
    try:
        yield
    except Refused as refusal:
        field = refusal.field if isinstance(refusal, InvalidField) and refusal.field in form.fields else None
        form.add_error(field, refusal.message)
