from functools import cache
from typing import Any

from rest_framework import serializers


class Body(serializers.Serializer[Any]):
    """What a request may hold."""

    @classmethod
    def parse(cls, data: object, *, partial: bool = False) -> dict[str, Any]:
        """The arguments for a service. Raises `ValidationError`."""
        return dict(cls._validator(partial).run_validation(data))

    @classmethod
    @cache
    def _validator(cls, partial: bool) -> "Body":
        """Kept, because making one copies every field, and validating leaves nothing in it."""
        return cls(partial=partial)
