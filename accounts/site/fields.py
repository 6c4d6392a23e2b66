from typing import Any

from django_stubs_ext import StrOrPromise

from accounts.site.errors import Refused

# Bounds the work spent on a short text, such as a name or a password, before its own rules are applied.
MAX_TYPED_LENGTH = 256


class InvalidField(Refused):
    """A refusal of one value, which a form can show beside its field."""

    def __init__(self, field: str, code: str, message: StrOrPromise) -> None:
        super().__init__(code, message)
        self.field = field

    def as_json(self) -> dict[str, Any]:
        return {**super().as_json(), "fields": {self.field: [self.message]}}
