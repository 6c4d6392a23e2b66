from functools import cache
from typing import Any

from rest_framework import serializers


class Body(serializers.Serializer[Any]):
    # What a request may hold. A docstring would become the description of every body in the API's schema.

    @classmethod
    def parse(cls, data: object) -> dict[str, Any]:
        """The arguments for a service. Raises `ValidationError`."""
        return dict(cls._validator().run_validation(data))

    @classmethod
    @cache
    def _validator(cls) -> "Body":
        """Kept, because making one copies every field, and validating leaves nothing in it."""
        return cls()


class IdField(serializers.RegexField):
    """The id of a numbered row, such as a user. A longer number would overflow the database."""

    def __init__(self, **options: Any) -> None:
        super().__init__(r"^[0-9]{1,18}$", **options)
